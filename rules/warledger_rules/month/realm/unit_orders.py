"""Orders to single units, carried out as the month begins."""

from collections.abc import Callable, Mapping

from warledger_rules.campaign import ARMY, DISBANDED, RESERVE, Unit
from warledger_rules.events import Topic
from warledger_rules.levels import blended_level, converted_level, joining_level
from warledger_rules.month.realm.training import require_humble, skills_lacked, skills_of, take_up
from warledger_rules.month.state import Month, Refusal
from warledger_rules.orders import Verb
from warledger_rules.prices import BAND, GOLD, RESOURCE
from warledger_rules.rounding import exact, figure

Action = Callable[[Month, Unit, str], str]
"""Carries out an order with that target, and says what the unit did."""


def carry_out(month: Month, actions: Mapping[Verb, Action]) -> None:
    for unit in month.units():
        if (order := unit.order) and order.verb in actions and not unit.closed:
            unit.order = None
            try:
                month.tell(
                    unit.realm, Topic.UNITS, f"{unit.name} {actions[order.verb](month, unit, order.target)}."
                )
            except Refusal as refusal:
                month.fail(unit, "order", unit.realm, f"{unit.name}: {order}", refusal)


def obey(month: Month) -> None:
    carry_out(month, ACTIONS)


def _disband(month: Month, unit: Unit, target: str) -> str:
    require_humble(month, unit, "disband")
    month.remove(unit, "Disbanded", DISBANDED)
    return "is disbanded"


def _stand_down(month: Month, unit: Unit, target: str) -> str:
    require_humble(month, unit, "stand down")
    force = month.campaign.forces.get(unit.force)
    if unit.status == RESERVE:
        raise Refusal("it is a reserve already.")
    if unit.contract:
        raise Refusal("mercenaries serve or leave. Disband them instead.")
    if force and unit.status == ARMY and not month.atlas.is_home(unit.realm, force.hex):
        raise Refusal(f"it is in {force.hex}, not at home.")
    unit.status = RESERVE
    return "stands down"


def _merge(month: Month, unit: Unit, target: str) -> str:
    """The men take on the other unit's skills, at the price of a recruit's for each that they lack."""
    other, forces = month.campaign.units[target], month.campaign.forces
    if other is unit or other.closed or other.realm != unit.realm:
        raise Refusal(f"{target} is not another unit of {unit.realm}.")
    if BAND in (unit.contract, other.contract):
        raise Refusal("a band never merges.")
    if unit.contract != other.contract:
        raise Refusal("mercenaries need a unit of their own, so that they are paid.")
    if unit.status != other.status:
        raise Refusal(f"its Status is {unit.status}, and that of {target} is {other.status}.")
    places = {forces[each.force].hex if each.status == ARMY and each.force else "" for each in (unit, other)}
    if len(places) > 1:
        raise Refusal(f"it is not with {target}.")
    lacked = len(set(skills_of(month, other)) - set(skills_of(month, unit)))
    level = joining_level(unit.level, lacked, month.rules)
    if unit.type != other.type:
        take_up(month, unit, other.type, [])
    if unit.men:
        other.level = blended_level(other.men, other.level, unit.men, level)
    other.men, other.wounded = other.men + unit.men, other.wounded + unit.wounded
    other.demoralised |= unit.demoralised
    other.hungry_months = max(other.hungry_months, unit.hungry_months)
    month.wounded_before[target] = other.wounded
    unit.men, unit.wounded, unit.status = 0, 0, DISBANDED
    return f"has merged into {target}"


def _convert(month: Month, unit: Unit, target: str) -> str:
    lacked = skills_lacked(month, unit, target)
    if target == unit.type or not (lacked or target in month.book.troops):
        raise Refusal(f"it has {target} already.")
    if target in month.book.troops and month.book.troops[target].proud and unit.status == RESERVE:
        raise Refusal(f"{target} units cannot be reserves. Muster it first.")
    take_up(month, unit, target, lacked)
    unit.level = converted_level(unit.level, len(lacked), month.rules)
    return f"takes up {target} at once, at level {figure(unit.level)}"


def _eat_horses(month: Month, unit: Unit, target: str) -> str:
    on_foot = month.troop(unit).on_foot
    if not on_foot:
        raise Refusal(f"{unit.type} units have no horses that they would eat.")
    if unit.status != ARMY or not unit.force:
        raise Refusal("it is not in the field.")
    force, food = month.campaign.forces[unit.force], (unit.men + unit.wounded) * month.rules.food_per_horse
    force.subsistence = exact(force.subsistence + food)
    unit.remounts_as, unit.type, unit.demoralised = unit.type, on_foot, True
    month.shaken.add(unit.name)
    return f"eats its horses for {figure(food)} Subsistence, and goes on as {on_foot}"


def _remount(month: Month, unit: Unit, target: str) -> str:
    if not unit.remounts_as:
        raise Refusal("it has not eaten its horses.")
    if month.cut_off(unit):
        raise Refusal("it is out of supply.")
    troop = month.book.troops[unit.remounts_as]
    resource, price = (RESOURCE, troop.hire_resource) if troop.hire_resource else (GOLD, troop.hire_gold)
    month.pay(unit.realm, "Remounts", resource, price * (unit.men + unit.wounded))
    unit.type, unit.remounts_as = troop.name, ""
    return f"rides again as {troop.name}"


ACTIONS: dict[Verb, Action] = {
    Verb.DISBAND: _disband,
    Verb.STAND_DOWN: _stand_down,
    Verb.MERGE: _merge,
    Verb.CONVERT: _convert,
    Verb.EAT_HORSES: _eat_horses,
    Verb.REMOUNT: _remount,
}
