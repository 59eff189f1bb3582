"""FIGHT_ODDS beside icepool, a general dice library."""

from math import ceil
from time import perf_counter

import icepool

from benchmarks.measuring import faster
from warledger.functions import FIGHT_ODDS

FIGHTS = ((9, 9, 30), (20, 19, 10), (47, 46, 3), (100, 100, 2))
"""Each with how often it is timed. Neither side keeps anything from one time to the next."""


def compare() -> None:
    for attack, defence, times in FIGHTS:
        (ours, answer), (peer, theirs) = (
            min(_timed(odds, attack, defence) for _ in range(times)) for odds in (FIGHT_ODDS, _by_icepool)
        )
        if abs(answer - theirs) > 1e-12:
            raise AssertionError(f"{attack} v {defence}: {answer} is not icepool's {theirs}")
        faster(f"FIGHT_ODDS, {attack} v {defence} / icepool", ours * 1000, peer * 1000, 50, "ms")


def _timed(odds, attack, defence):
    began = perf_counter()
    answer = odds(attack, defence)
    return perf_counter() - began, answer


def _by_icepool(attack, defence):
    gap = icepool.d6 - icepool.d6

    def one_round(attack, defence):
        if attack <= 0 or defence <= 0:
            return attack, defence
        return gap.map(lambda by: _after(attack, defence, attack + by - defence))

    rounds = ceil(min(attack, defence))  # each side loses a point or more in every round
    ends = icepool.Die([(attack, defence)]).map(one_round, star=True, repeat=rounds)
    return float(ends.map(lambda attack, defence: attack > 0 >= defence, star=True).probability(True))


def _after(attack, defence, lead):
    return attack - (2 if lead < 0 else 1), defence - (2 if lead > 0 else 1)
