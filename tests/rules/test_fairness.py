"""No realm or force gains by its name."""

import re
from collections import Counter
from dataclasses import fields, is_dataclass, replace

import pytest

from rules.chaos import CAMPAIGNS, Chaos, random_world
from rules.position import in_any_order, opening_position, rebuilt, rows
from rules.scenario import set_up
from warledger_rules.campaign import Override
from warledger_rules.events import Step
from warledger_rules.house import DICE, MAPS, PRINCES, Game
from warledger_rules.month import advance

SEEDS = range(300)


def renamed(campaign, letters):
    """Each realm, with its forces and units, gets the next of the letters before its name."""
    marks = dict(zip(campaign.realms, letters, strict=False))
    owned = [(name, name) for name in campaign.realms] + [(r.unit, r.realm) for r in campaign.recruiting]
    owned += [(each.name, each.realm) for each in (*campaign.units.values(), *campaign.forces.values())]
    names = {name: f"{marks[realm]}~{name}" for name, realm in owned}

    def rename(value):
        if is_dataclass(value):
            return replace(value, **{each.name: rename(getattr(value, each.name)) for each in fields(value)})
        return tuple(map(rename, value)) if type(value) is tuple else names.get(value, value)

    return rebuilt(campaign, lambda table: [rename(row) for row in rows(campaign, table)])


def with_dice_cast(campaign):
    """Which die is whose may turn on a name, so each realm's is fixed."""
    campaign, game = campaign.copy(), campaign.book.game
    campaign.book = replace(campaign.book, rules=replace(campaign.book.rules, battle_rounds=1))
    dice = {realm: die for die, realm in enumerate(campaign.realms, 2)}
    kinds = ["Die"] * (game in DICE) + ["Tactic die"] * (game in PRINCES)
    campaign.overrides = [each for each in campaign.overrides if each.what not in kinds]
    for force in campaign.forces.values():
        campaign.overrides += [Override(kind, force.name, dice[force.realm], "cast") for kind in kinds]
    return campaign


def left_to_chance(events):
    """Allies have drawn lots, or a force made in this month has rolled its own die."""
    allies = any(line.step is Step.RESULT and line.subject != line.realm for line in events.battles)
    return allies or any("The die" in line.detail and "cast" not in line.detail for line in events.battles)


@pytest.mark.parametrize("seed", range(CAMPAIGNS))
@pytest.mark.parametrize("game", sorted(MAPS))
def test_reversing_the_alphabetical_order_of_the_realms_changes_nothing(game, seed):
    campaign, chaos, compared = random_world(game, seed), Chaos(seed), 0
    for _ in range(8):
        chaos.fill_in(campaign)
        played = [advance(renamed(with_dice_cast(campaign), letters)) for letters in ("ABCD", "DCBA")]
        if not any(left_to_chance(events) for _, events in played):
            one, other = (Counter(re.sub(".~", "", repr(row)) for row in in_any_order(c)) for c, _ in played)
            assert (one - other, other - one) == ({}, {})
            compared += 1
        campaign, _ = advance(campaign)
    assert compared


def tally(game, lines, judge):
    """What the judge makes of one position under each of many seeds."""
    campaign = opening_position(game)
    for line in lines:
        set_up(campaign, line)
    books = (replace(campaign.book, seed=seed) for seed in SEEDS)
    return Counter(judge(*advance(replace(campaign, book=book))) for book in books)


def are_even(one, other):
    """Within four standard deviations of a fair coin."""
    return one + other > len(SEEDS) / 2 and abs(one - other) < 4 * (one + other) ** 0.5


def test_a_coin_decides_where_equals_who_swap_hexes_meet():
    forces = ["Red's Host at 0403: Spears (9 Archer)", "Blue's Guard at 0404: Bills (9 Archer)"]
    orders = ["Orders Host: Move 0404", "Orders Guard: Move 0403"]
    fields = tally(Game.SKM, forces + orders, lambda _, events: events.battles[0].hex)
    assert are_even(fields["0403"], fields["0404"])


@pytest.mark.parametrize(("game", "troops"), [(Game.COMBINED, "90 Archer"), (Game.PRINCES, "Levy")])
def test_equals_in_one_hex_win_equally_often(game, troops):
    def first_winner(_, events):
        dice = {line.realm: line.amount for line in reversed(events.battles) if line.step is Step.DIE}
        return dice["Red"] - dice["Blue"] and max(dice, key=dice.get)

    forces = [f"{realm}'s {realm} at 0404: {realm} ({troops})" for realm in ("Red", "Blue")]
    winners = tally(game, forces, first_winner)
    assert are_even(winners["Red"], winners["Blue"])


def test_equal_allies_lose_a_regiment_equally_often():
    position = [
        "Realms Green: Allies Blue",
        "Red's Host at 0403: Own (Household)",
        "Blue's Blue at 0404: Blue (Noble)",
        "Green's Green at 0404: Green (Noble)",
        "Orders Host: Engage 0404",
    ]
    blue_lost = tally(Game.PRINCES, position, lambda after, _: after.units["Blue"].closed)
    assert are_even(blue_lost[True], blue_lost[False])
