"""The odds against a plain count of what the month does with each of the 36 rolls."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from rules.position import opening_position
from warledger.functions import BATTLE_ODDS, BATTLE_POINTS, FIGHT_ODDS
from warledger_rules.campaign import Force, Orders, Override, Unit
from warledger_rules.events import Step
from warledger_rules.house import Game
from warledger_rules.month import advance
from warledger_rules.names import catalogue
from warledger_rules.orders import Order, Verb
from warledger_rules.regiment_types import Base
from warledger_rules.rulebook import default_rulebook

ROLLS = list(product(range(1, 7), repeat=2))
HOUSE_RULES = [{}, {"winner_loss": 2, "loser_loss": 1}, {"loser_loss": 3, "tie_loss": 0.5}]


def rulebook(game, **house_rules):
    """A Squad has half a point, so that a side can pay any loss exactly."""
    book = default_rulebook(game)
    squads = catalogue("regiment", [Base("Squad", strength=0.5)])
    return replace(book, rules=replace(book.rules, **house_rules), bases=squads)


def fight(book, attack, defence, dice=()):
    campaign = replace(opening_position(book.game), book=book)
    campaign.hexes = {name: campaign.hexes[name] for name in ("0402", "0403", "0404", "0405")}
    for realm, hex, strength in ("Red", "0403", attack), ("Blue", "0404", defence):
        campaign.forces[realm] = Force(realm, realm, hex)
        if book.game is Game.PRINCES:
            units = [Unit(f"{realm} {n}", realm, realm, "Squad") for n in range(int(strength * 2))]
        else:
            units = [Unit(realm, realm, realm, "Light Infantry", strength)]
        campaign.units.update((unit.name, unit) for unit in units)
    campaign.orders["Red"] = Orders("Red", Order(Verb.ENGAGE, "0404"))
    campaign.overrides = [
        Override("Die", *pair, "forced") for pair in zip(campaign.forces, dice, strict=False)
    ]
    return advance(campaign)


def frequencies(book, attack, defence, rolls=ROLLS):
    verdicts = Counter()
    for dice in rolls:
        _, events = fight(book, attack, defence, dice)
        (result,) = [line for line in events.battles if line.step is Step.RESULT and line.subject == "Red"]
        verdicts[result.detail.split()[1]] += 1
    return pytest.approx([verdicts[verdict] / len(rolls) for verdict in ("beats", "ties", "loses")])


def odds(book, attack, defence):
    return [BATTLE_ODDS.call(book, attack, defence, show) for show in ("Win", "Tie", "Loss")]


def prospects(events):
    (prospect,) = events.prospects
    assert (prospect.side, prospect.enemy) == ("Red", "Blue")
    return [prospect.win, prospect.tie, prospect.loss]


@pytest.mark.parametrize(("attack", "defence"), [(9, 9), (4, 8), (6.5, 5), (9, 4), (3, 9)])
def test_the_odds_of_a_princes_battle_are_its_frequencies(attack, defence):
    book = rulebook(Game.PRINCES)
    counted = frequencies(book, attack, defence)
    assert odds(book, attack, defence) == counted
    assert prospects(fight(book, attack, defence)[1]) == counted


@pytest.mark.parametrize("points", [9, 20])
@pytest.mark.parametrize(("attack", "defence"), [(900, 900), (500, 900), (900, 750)])
def test_the_odds_of_a_combined_battle_are_its_frequencies(attack, defence, points):
    book = rulebook(Game.COMBINED, battle_points=points)
    counted = frequencies(book, attack, defence)
    own, theirs = BATTLE_POINTS.call(book, attack, defence), BATTLE_POINTS.call(book, defence, attack)
    assert odds(book, own, theirs) == counted
    assert prospects(fight(book, attack, defence)[1]) == counted


def test_a_die_that_the_gm_has_fixed_is_part_of_the_prospects():
    book = rulebook(Game.PRINCES)
    counted = frequencies(book, 9, 9, [(5, die) for die in range(1, 7)])
    assert prospects(fight(book, 9, 9, [5])[1]) == counted == [4 / 6, 1 / 6, 1 / 6]


def test_a_battle_without_dice_has_certain_prospects():
    book = rulebook(Game.SKM)
    assert prospects(fight(book, 110, 100)[1]) == [1, 0, 0]
    assert prospects(fight(book, 100, 100)[1]) == [0, 1, 0]


@pytest.mark.parametrize("house_rules", HOUSE_RULES, ids=str)
def test_the_odds_of_a_fight_to_the_end_are_those_of_battle_after_battle(house_rules):
    book = rulebook(Game.PRINCES, **house_rules)

    @cache
    def survivors(attack, defence, gap):
        after, _ = fight(book, attack, defence, (1 + max(0, gap), 1 + max(0, -gap)))
        left = Counter(unit.realm for unit in after.units.values() if not unit.closed)
        return left["Red"] / 2, left["Blue"] / 2

    @cache
    def chance(attack, defence):
        if not (attack and defence):
            return float(attack > 0)
        return sum(chance(*survivors(attack, defence, one - other)) for one, other in ROLLS) / 36

    for attack, defence in (1, 1), (2, 1), (5, 5), (3, 5), (4.5, 3), (8, 2), (2, 8):
        assert FIGHT_ODDS.call(book, attack, defence) == pytest.approx(chance(attack, defence), abs=1e-12)
