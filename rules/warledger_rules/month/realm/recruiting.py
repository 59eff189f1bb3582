"""Raising men, who are paid for when ordered and count from the end of the month in which they arrive."""

from contextlib import suppress

from warledger_rules import levels
from warledger_rules.campaign import ARMY, LEVY, OUTSIDE, PAID, PATROL, RESERVE, Recruitment, Unit
from warledger_rules.events import Topic
from warledger_rules.month.realm.manpower import check_room
from warledger_rules.month.realm.requests import (
    NAME_TAKEN,
    disputed_names,
    requests,
    take_delivery,
    take_order,
    unit_named,
)
from warledger_rules.month.realm.training import skills_of
from warledger_rules.month.state import Month, Refusal
from warledger_rules.names import fold
from warledger_rules.prices import BAND, CONTRACTS, hire_cost, outfit_cost
from warledger_rules.rounding import exact, figure
from warledger_rules.troops import Troop


def outfitting(month: Month, troop: Troop, request: Recruitment) -> float:
    """Malaan's price. Mercenaries bring their own kit."""
    kit = (troop.kit if request.kit is None else request.kit) * (1 - request.discount)
    return 0 if request.source in CONTRACTS else outfit_cost(request.men, troop.mounted, kit, month.rules)


def hiring(month: Month, troop: Troop, request: Recruitment) -> float:
    """SKM's price, of which mercenaries take a share to sign."""
    try:
        price = hire_cost(troop, request.men, request.pay_with)
    except ValueError as error:
        raise Refusal(str(error)) from None
    return exact(price * month.rules.signing_share) if request.source in CONTRACTS else price


def order(month: Month) -> None:
    for request in requests(month, PAID):
        with suppress(Refusal):
            _expect(month, request, _destination(month, request))
    disputed = disputed_names(month)
    for request in requests(month, ""):
        take_order(month, request, _pay, disputed)


def arrive(month: Month) -> None:
    month.awaited.clear()
    for request in requests(month, PAID):
        take_delivery(month, request, _arrive)


def _destination(month: Month, request: Recruitment) -> Unit:
    """The unit that the men will join, or an empty one that they will found."""
    old = month.awaited.get(fold(request.unit)) or unit_named(month, request)
    contract = request.source if request.source in CONTRACTS else ""
    if old and not old.closed:
        if old.realm != request.realm:
            raise Refusal(NAME_TAKEN)
        if request.type not in ("", old.type):
            raise Refusal(f"{old.name} is {old.type}, not {request.type}.")
        if old.contract == BAND:
            raise Refusal("a band takes in nobody.")
        if old.contract != contract:
            raise Refusal("mercenaries need a unit of their own, so that they are paid.")
        return old
    kind = request.type or (old.type if old else "")
    if kind not in month.book.troops:
        raise Refusal("a new unit needs a Type.")
    unit = Unit(
        old.name if old else request.unit, request.realm, request.force, kind, men=0, contract=contract
    )
    if old and (force := month.campaign.forces.get(old.force)) and force.realm == unit.realm:
        unit.force = unit.force or force.name
    unit.skills, unit.price, unit.sortie_price = request.skills, request.price, request.sortie_price
    if month.playbook.musters:
        stays_up = bool(contract) or month.troop(unit).proud
        unit.status = (
            PATROL if request.patrol or (stays_up and not unit.force) else ARMY if stays_up else RESERVE
        )
    return unit


def _called_up(month: Month, request: Recruitment, unit: Unit) -> int:
    """The men who count against the realm's limit. Malaan's is its people, to whom outsiders only add."""
    if month.playbook.musters:
        return request.men * (unit.status != RESERVE and not unit.contract)
    return request.men * (request.source == LEVY)


def _expect(month: Month, request: Recruitment, unit: Unit) -> None:
    month.called_up[request.realm] += _called_up(month, request, unit)
    month.awaited[fold(unit.name)] = unit


def _pay(month: Month, request: Recruitment) -> str:
    unit, rules = _destination(month, request), month.rules
    if unit.contract and request.level is None:
        raise Refusal("mercenaries need a Level.")
    if men := _called_up(month, request, unit):
        check = check_room if month.playbook.musters else _check_population
        check(month, request.realm, men)
    price = month.playbook.price(month, month.troop(unit), request)
    month.pay(request.realm, "Recruits", request.pay_with, price)
    _expect(month, request, unit)
    delay = {LEVY: rules.levy_months, OUTSIDE: rules.outside_months}.get(request.source, 1)
    request.type, request.arrives = unit.type, request.arrives or month.date.plus(delay - 1)
    return f"Paid {figure(price)} {request.pay_with} for {figure(request.men)} {unit.type}."


def _check_population(month: Month, realm: str, men: int) -> None:
    soldiers = sum(unit.men for unit in month.rosters[realm] if not unit.contract)
    left = month.realms[realm].population - soldiers - month.called_up[realm]
    if men > left:
        raise Refusal(f"{realm} has only {figure(max(0, left))} people left to levy.")


def _arrive(month: Month, request: Recruitment) -> str:
    unit, rules = _destination(month, request), month.rules
    if month.cut_off(unit):
        raise Refusal(f"{unit.force} is out of supply.")
    skills, veterans = len(skills_of(month, unit)), unit.men
    if request.level is None:
        unit.level = levels.recruit_level(request.men, veterans, unit.level, skills, rules)
    else:
        theirs = levels.joining_level(request.level, skills if veterans and not unit.contract else 0, rules)
        unit.level = levels.blended_level(veterans, unit.level, request.men, theirs)
    month.enlist(unit)
    month.add_men(unit, "Recruits", request.men)
    month.realms[unit.realm].population += request.men * (request.source == OUTSIDE)
    text = f"{figure(request.men)} {unit.type} {'joined' if veterans else 'arrived'}"
    if month.playbook.has_levels:
        text += f", and the unit's level is {figure(unit.level)}"
        if veterans and request.men > veterans * rules.recruits_per_veteran:
            warning = f"So many recruits swamp the veterans of {unit.name}: you may want to count it as new."
            month.tell("", Topic.RECRUITS, warning)
    if unit.status == RESERVE:
        until = (
            f"{unit.force} musters" if unit.force else "it is given a Force on the Roster, and that musters"
        )
        text += f". It is a reserve until {until}"
    return f"{text}."
