"""The battle roll, as the month makes it: one die for each side in each round."""

from itertools import product
from typing import NamedTuple

from warledger_rules.battle_roll import ATTACKER, DEFENDER, TIE, points_lost, winner
from warledger_rules.campaign import Override
from warledger_rules.dice import roll
from warledger_rules.events import Prospect, Step
from warledger_rules.month.battle.sides import Battle, Side
from warledger_rules.month.rulings import amount, ruled
from warledger_rules.rounding import figure

FACES = range(1, 7)


class Outcome(NamedTuple):
    winner: Side | None
    points_lost: dict[Side, float]


def roll_off(battle: Battle, points: dict[Side, float]) -> Outcome:
    """Between two sides, the first of which counts as the attacker."""
    month, (one, other) = battle.month, points
    key = month.dice_key(battle.hex, battle.round)
    totals, faces = [], []
    for (side, own), enemy in zip(points.items(), (other, one), strict=True):
        ruling = _ruling(battle, side)
        die = int(amount(ruling)) if ruling else roll(month.book.seed, key, battle.sides.index(side) + 1)
        totals.append(own + die)
        faces.append([own + face for face in ([die] if ruling else FACES)])
        shows = f"The die shows {die}" + (f", by {ruled(ruling)}" if ruling else "")
        detail = f"{shows}: {figure(own)} + {die} = {figure(own + die)} against {enemy.name}."
        battle.note(side.realm, Step.DIE, side.name, die, detail)
    if battle.round == 1:
        victors = [winner(*pair) for pair in product(*faces)]
        chances = (victors.count(victor) / len(victors) for victor in (ATTACKER, TIE, DEFENDER))
        month.events.prospects.append(Prospect(month.turn or 0, battle.hex, one.name, other.name, *chances))
    victor = winner(*totals)
    lost = {
        one: points_lost(ATTACKER, victor, month.rules),
        other: points_lost(DEFENDER, victor, month.rules),
    }
    return Outcome({ATTACKER: one, DEFENDER: other}.get(victor), lost)


def _ruling(battle: Battle, side: Side) -> Override | None:
    """The GM's die is for the first round."""
    if battle.round > 1:
        return None
    return battle.month.rulings.die("Die", sorted(army.name for army in side.armies), battle.month.turn)
