"""Splitting and joining forces."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace
from itertools import count

from warledger_rules.campaign import Force, Orders, Unit
from warledger_rules.events import Topic
from warledger_rules.month.army import Army
from warledger_rules.month.field.movement import may_enter
from warledger_rules.month.field.turns import on_order, refuse, require_troops, typed_order
from warledger_rules.month.realm.requests import NAME_TAKEN
from warledger_rules.month.state import Month, Refusal
from warledger_rules.month.wording import counted
from warledger_rules.names import fold
from warledger_rules.orders import HOLD, Verb
from warledger_rules.rounding import exact

LONGEST_NAME = 100
"""A name that the month makes up must stay short enough to be read back."""


def free_name(stem: str, taken: Container[str]) -> str:
    """The name, or the name with a number, that is not among the folded names taken."""
    stem = stem[-(LONGEST_NAME - len(" 99999")) :].strip()
    return next(name for n in count(1) if fold(name := f"{stem} {n}" if n > 1 else stem) not in taken)


def new_army(month: Month, parent: Army, name: str) -> Army:
    """An army beside its parent. An empty force of that name and realm is used again."""
    spelt = month.force_names.get(fold(name), "")
    army = month.armies.get(spelt)
    if army is None or army.realm != parent.realm or any(not unit.closed for unit in army.units):
        name = free_name(name, month.force_names) if army else spelt or name[-LONGEST_NAME:].strip()
        force = month.campaign.forces[name] = Force(name, parent.realm, pursue=parent.force.pursue)
        month.force_names[fold(name)] = name
        month.campaign.orders.setdefault(name, Orders(name))
        army = month.armies[name] = Army(force)
    army.force.hex, army.force.mustering, army.routed_at = parent.hex, parent.force.mustering, ""
    army.order, army.route, army.fled_from = HOLD, [], None
    return army


def transfer(units: list[Unit], giver: Army, taker: Army) -> None:
    """Move units with their share of the baggage. What they have been through goes with them."""
    men = sum(unit.men for unit in giver.units)
    share = sum(unit.men for unit in units) / men if men else 1
    for stock in ("subsistence", "resource"):
        moved = exact(getattr(giver.force, stock) * share)
        setattr(giver.force, stock, exact(getattr(giver.force, stock) - moved))
        setattr(taker.force, stock, exact(getattr(taker.force, stock) + moved))
    leaving = set(map(id, units))
    giver.units = [unit for unit in giver.units if id(unit) not in leaving]
    taker.units = sorted(taker.units + units, key=lambda unit: unit.name)
    for unit in units:
        unit.force = taker.name
    taker.marched |= giver.marched
    taker.struck_air |= giver.struck_air
    taker.engagements = max(taker.engagements, giver.engagements)
    taker.force.mustering = max(taker.force.mustering, giver.force.mustering)


def detach_men(month: Month, army: Army, unit: Unit, men: int, name: str) -> Unit:
    """A new unit in the same army, of some of the unit's men."""
    part = replace(unit, name=free_name(name, month.unit_names), men=men, wounded=0, order=None)
    part.price = part.sortie_price = None
    unit.men -= men
    if unit.name in month.shaken:
        month.shaken.add(part.name)
    month.enlist(part)
    army.units.append(part)
    return part


def restructure(month: Month) -> None:
    _refuse_rival_names(month)
    _split(month)
    _join(month)


def _refuse_rival_names(month: Month) -> None:
    """If two realms give a new force one name, neither has the better right to it."""
    wanted = defaultdict(list)
    for army in month.ordered[Verb.SPLIT]:
        wanted[fold(army.order.target)].append(army)
    for name, armies in wanted.items():
        if name and month.force_names.get(name) not in month.armies and len({a.realm for a in armies}) > 1:
            for army in armies:
                refuse(month, army, NAME_TAKEN)


@on_order(Verb.SPLIT)
def _split(month: Month, army: Army) -> None:
    order, own = army.order, {unit.name: unit for unit in army.units if not unit.closed}
    if missing := [name for name in order.units if name not in own]:
        raise Refusal(f"{missing[0]} is not one of its units.")
    leaving = [own[name] for name in order.units]
    staying = [unit for unit in army.fighters if unit.name not in order.units]
    if any(month.playbook.obstacle(month, part, army.hex) for part in (leaving, staying) if part):
        raise Refusal("one part would be left without ships.")
    taker = month.armies.get(month.force_names.get(fold(order.target), ""))
    if taker and (taker.realm != army.realm or any(not unit.closed for unit in taker.units)):
        _check_company(army, taker)
    else:
        taker = new_army(month, army, order.target or f"{army.name} detachment")
        taker.split_from = army
    transfer(leaving, army, taker)
    month.tell(
        army.realm, Topic.UNITS, f"{', '.join(order.units)} left {army.name} for {taker.name}.", army.hex
    )


@on_order(Verb.JOIN)
def _join(month: Month, army: Army) -> None:
    require_troops(army)
    taker = month.armies[army.order.target]
    _check_company(army, taker)
    transfer([unit for unit in army.units if not unit.closed], army, taker)
    month.tell(army.realm, Topic.UNITS, f"{army.name} joined {taker.name}.", army.hex)


@on_order(Verb.RALLY)
def rally(month: Month, army: Army) -> None:
    require_troops(army)
    routing = [
        other
        for other in month.armies.values()
        if other.routed_at and other.realm == army.realm and army.order.target in ("", other.name)
        if other.present and month.atlas.distance(army.hex, other.hex) <= month.rules.rally_range
    ]
    if not routing and not month.rehearsal:
        who = f"{army.order.target} is not a force" if army.order.target else "there is no force"
        reach = counted(month.rules.rally_range, "hex")
        raise Refusal(f"{who} of its realm that is routing within {reach}.")
    for other in routing:
        transfer([unit for unit in other.units if not unit.closed], other, army)
        other.routed_at = ""
        month.tell(army.realm, Topic.UNITS, f"{army.name} rallied {other.name} and took it in.", army.hex)


def answer_attack(month: Month) -> None:
    """A force attacked as it splits closes up again, unless the new part has an order to move away."""
    parts = [army for army in month.armies.values() if army.split_from and army.present]
    standing = month.by_hex() if parts else {}
    for part in parts:
        order, parent = typed_order(month, part) or HOLD, part.split_from or part
        if not month.enemies_among(part.realm, standing[part.hex]):
            if order != HOLD:
                part.order = order
                refuse(month, part, "it is formed in this turn, and acts at once only to escape an attack.")
        elif order.verb in (Verb.MOVE, Verb.RETREAT) and _can_slip_to(month, part, order.target, standing):
            part.step(order.target)
            month.tell(part.realm, Topic.UNITS, f"{part.name} got away as the enemy came.", part.hex)
        else:
            transfer([unit for unit in part.units if not unit.closed], part, parent)
            text = f"{part.name} rejoined {parent.name} as the enemy came."
            month.tell(part.realm, Topic.UNITS, text, part.hex)


def _can_slip_to(month: Month, army: Army, hex: str, standing: dict[str, list[Army]]) -> bool:
    if hex not in month.atlas.neighbours(army.hex):
        return False
    return may_enter(month, army, hex) and not month.enemies_among(army.realm, standing.get(hex, ()))


def _check_company(army: Army, other: Army) -> None:
    if other is army or other.realm != army.realm:
        raise Refusal(f"{other.name} is not another force of {army.realm}.")
    if other.hex != army.hex:
        raise Refusal(f"{other.name} is in {other.hex}, not {army.hex}.")
    if other.routed_at:
        raise Refusal(f"{other.name} is routing.")
