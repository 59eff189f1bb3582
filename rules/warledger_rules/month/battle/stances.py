"""Every cause of advantage, disadvantage and being unguarded."""

from collections.abc import Iterator
from typing import NamedTuple

from warledger_rules.month.army import Army
from warledger_rules.month.battle.sides import Battle, Side
from warledger_rules.month.rulings import ruled
from warledger_rules.orders import Verb
from warledger_rules.ratings import ADVANTAGE, DISADVANTAGE, NORMAL, UNGUARDED


class Cause(NamedTuple):
    stance: str
    reason: str


def net_stance(stances: set[str]) -> str:
    """Like causes do not add up, and unlike ones cancel. Being unguarded replaces both."""
    if UNGUARDED in stances:
        return UNGUARDED
    return next(iter(stances)) if len(stances) == 1 else NORMAL


def overruled(battle: Battle, army: Army) -> list[Cause]:
    month = battle.month
    return [
        Cause(stance, ruled(ruling))
        for stance in (ADVANTAGE, DISADVANTAGE)
        for ruling in month.rulings.on(stance, army.name, month.turn)
    ]


def causes(battle: Battle, side: Side, army: Army) -> Iterator[Cause]:
    if army.routed_at or (battle.pursuit and side.beaten and side.broken):
        yield Cause(UNGUARDED, "it is routing")
    if battle.pursuit:
        return
    if army.sacking:
        yield Cause(UNGUARDED, "it is spread out, sacking")
    if army.struck_air:
        yield Cause(DISADVANTAGE, "it has engaged an empty hex this month")
    if army.force.mustering:
        yield Cause(DISADVANTAGE, "it is caught mustering")
    if army in side.attackers:
        yield from _in_attack(battle, side, army)
    elif _dug_in(battle, army):
        yield Cause(ADVANTAGE, "it has prepared its defence")


def _in_attack(battle: Battle, side: Side, army: Army) -> Iterator[Cause]:
    month, enemies = battle.month, side.enemy_armies
    if battle.stumbled:
        yield Cause(DISADVANTAGE, "the forces have stumbled on each other")
    if army.engaging and any(_dug_in(battle, enemy) for enemy in enemies):
        yield Cause(DISADVANTAGE, "it attacks a prepared defence")
    if army.charging and any(enemy.force.mustering for enemy in enemies):
        yield Cause(ADVANTAGE, "it catches the enemy mustering")
    if army.came_from and any(
        e.order.verb is Verb.SCOUT and e.order.target == army.came_from for e in enemies
    ):
        yield Cause(DISADVANTAGE, "scouts saw it coming")
    shock = all(month.troop(unit).shock for unit in army.fighters)
    allowed = month.rules.shock_engagements if shock else month.rules.free_engagements
    mopping_up = bool(enemies) and all(enemy.routed_at for enemy in enemies)
    if army.engaging and army.engagements > allowed and not mopping_up:
        yield Cause(DISADVANTAGE, f"this is its attack number {army.engagements} of the month")


def _dug_in(battle: Battle, army: Army) -> bool:
    return army.order.verb is Verb.DEFEND and army.force.dug_in >= battle.month.rules.defend_turns
