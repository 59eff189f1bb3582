"""Each limit is the chi-squared value that fair dice pass 9,999 times in 10,000."""

from collections import Counter
from itertools import product

import pytest

from warledger.functions import BATTLE_ROLL, DICE_ROLL, EVENT_ROLL
from warledger_rules.dice import roll

ROLLS = range(7200)
LIMITS = {6: 25.7, 10: 33.7, 36: 74.9}


def looks_fair(outcomes, kinds):
    counts, expected = Counter(outcomes), len(outcomes) / kinds
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == kinds and chi_squared < LIMITS[kinds]


@pytest.mark.parametrize("sides", [6, 10])
def test_every_face_is_as_likely(sides):
    rolls = [roll(1, f"Battle {n}", sides=sides) for n in ROLLS]
    assert set(rolls) == set(range(1, sides + 1))
    assert looks_fair(rolls, sides)


PAIRS = {
    "neighbouring keys": lambda n: (roll(1, f"Battle {2 * n}"), roll(1, f"Battle {2 * n + 1}")),
    "keys that differ at the start": lambda n: (roll(1, f"a{n}"), roll(1, f"b{n}")),
    "neighbouring seeds": lambda n: (roll(2 * n, "Ford"), roll(2 * n + 1, "Ford")),
    "one key in two campaigns": lambda n: (roll(1, str(n)), roll(2, str(n))),
    "very large seeds": lambda n: (roll(10**12 - n, "Ford"), roll(n, "Ford")),
    "the two dice of a battle": lambda n: (roll(1, str(n), 1), roll(1, str(n), 2)),
    "two rounds of a battle": lambda n: tuple(roll(n, f"March 1203 1 0404 {each}") for each in (1, 2)),
}


@pytest.mark.parametrize("pair", PAIRS)
def test_related_rolls_are_independent(pair):
    assert looks_fair([PAIRS[pair](n) for n in ROLLS], 36)


def test_loaded_or_linked_dice_would_be_noticed():
    assert not looks_fair([n % 6 if n % 20 else 0 for n in ROLLS], 6)
    assert not looks_fair([(roll(1, str(n)), roll(1, str(n), 1 + bool(n % 10))) for n in ROLLS], 36)


def test_a_key_gives_the_same_dice_however_it_is_typed():
    for n in range(20):
        assert DICE_ROLL(f" The  FORD {n}", 3, 100) == DICE_ROLL(f"the ford {n}", 3, 100)
        assert DICE_ROLL(float(n), 3, 100) == DICE_ROLL(str(n), 3, 100)


def test_a_rolled_battle_shows_the_same_dice_in_every_cell():
    for key in map(str, range(50)):
        attack, defence, winner = (BATTLE_ROLL(9, 8, key, show) for show in ("Attack", "Defence", "Winner"))
        assert (attack - 9, defence - 8) in product(range(1, 7), repeat=2)
        assert winner == ("Tie" if attack == defence else "Attacker" if attack > defence else "Defender")


def test_only_natural_ones_and_sixes_are_critical():
    for key in map(str, range(50)):
        natural = EVENT_ROLL(key)
        critical = natural in (1, 6)
        assert (EVENT_ROLL(key, -9), EVENT_ROLL(key, 9)) == ((natural, natural) if critical else (2, 5))
