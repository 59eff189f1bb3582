"""Raising, upgrading and disbanding regiments. What is ordered as one season opens comes with the next."""

from collections import Counter
from collections.abc import Iterable

from warledger_rules import regiments
from warledger_rules.campaign import DISBANDED, PAID, Recruitment, Unit
from warledger_rules.dates import SPRING
from warledger_rules.events import Topic
from warledger_rules.month.princes.fleets import obstacle, regiment_of
from warledger_rules.month.realm.requests import (
    disputed_names,
    name_is_taken,
    requests,
    take_delivery,
    take_order,
    unit_named,
)
from warledger_rules.month.realm.unit_orders import carry_out
from warledger_rules.month.state import Month, Refusal
from warledger_rules.month.wording import counted
from warledger_rules.names import fold
from warledger_rules.orders import Verb
from warledger_rules.prices import GOLD
from warledger_rules.regiment_types import LEVIES, SHIP, Base, Upgrade
from warledger_rules.regiments import Regiment, read_regiment
from warledger_rules.rounding import round_down

SEASON = 3


def parcels(month: Month) -> Counter[str]:
    land: Counter[str] = Counter()
    for hex in month.hexes.values():
        land[hex.owner] += hex.parcels
    return land


def spring_levies(month: Month) -> None:
    if month.date.season == SPRING and month.date.opens_season:
        land = parcels(month)
        for name, realm in month.realms.items():
            realm.levies = regiments.yearly_levies(land[name], month.rules)


def disband(month: Month) -> None:
    carry_out(month, {Verb.DISBAND: dismiss})


def dismiss(month: Month, unit: Unit, target: str) -> str:
    month.remove(unit, "Disbanded", DISBANDED)
    if unit.has_fought and regiment_of(month, unit).base.needs == LEVIES:
        month.realms[unit.realm].veterans += 1
        return "disbands, leaving a veteran"
    return "disbands"


def order(month: Month) -> None:
    """A row with a typed month of arrival is an emergency, and does not wait for a season to open."""
    land, coming, disputed = parcels(month), requests(month, PAID), disputed_names(month)

    def pay(month: Month, request: Recruitment) -> str:
        regiment = read_regiment(request.type, month.book)
        pending = [each for each in coming if each.realm == request.realm and each.state == PAID]
        _check_limits(month, request, regiment.base, pending, land[request.realm])
        _check_post(month, request, regiment)
        if any(part.xp for part in regiment.upgrades):
            raise Refusal("a new regiment has no experience to spend on trained upgrades.")
        _buy(month, request.realm, "Recruits", regiments.cost(regiment), regiment.parts)
        request.arrives = request.arrives or month.date.plus(SEASON)
        coming.append(request)
        return f"Paid {counted(regiments.cost(regiment), 'florin')} for {regiment.name}."

    for request in requests(month, ""):
        if month.date.opens_season or request.arrives or name_is_taken(month, request, disputed):
            take_order(month, request, pay, disputed)
            if request.state == PAID:
                take_delivery(month, request, _deliver_in_haste)
        else:
            request.result = "Waits for the next season to open."


def deliver(month: Month) -> None:
    for request in requests(month, PAID):
        take_delivery(month, request, _deliver if month.date.opens_season else _deliver_in_haste)
    for unit in month.units() if month.date.opens_season else ():
        if unit.upgrading_to:
            unit.type, unit.upgrading_to = unit.upgrading_to, ""
            month.tell(unit.realm, Topic.UNITS, f"{unit.name} is now {unit.type}.")


def upgrade(month: Month) -> None:
    if month.date.opens_season:
        carry_out(month, {Verb.UPGRADE: _upgrade, Verb.PROMOTE: _promote})


def give_experience(month: Month) -> None:
    for unit in month.units() if month.date.closes_season else ():
        unit.xp, unit.xp_due = unit.xp + unit.xp_due, 0


def _check_limits(
    month: Month, request: Recruitment, base: Base, pending: list[Recruitment], land: int
) -> None:
    old = unit_named(month, request)
    if (old and not old.closed) or any(fold(each.unit) == fold(request.unit) for each in pending):
        raise Refusal("a regiment has that name already. To improve one, give it an Upgrade order.")
    if not (base.limit or base.parcels_each):
        return
    types = [unit.type for unit in month.rosters[request.realm] if not unit.closed]
    types += [each.type for each in pending]
    held = sum(read_regiment(each, month.book).base is base for each in types)
    if base.limit and held >= base.limit:
        raise Refusal(f"a realm can have only {base.limit} {base.name}.")
    if base.parcels_each and held >= round_down(land / base.parcels_each):
        needs = f"each {base.name} needs {counted(base.parcels_each, 'parcel')}"
        raise Refusal(f"{needs}, and {request.realm} has {land}, with {held} raised already.")


def _check_post(month: Month, request: Recruitment, regiment: Regiment) -> None:
    if not request.force:
        raise Refusal("a regiment needs a Force to join.")
    hex = month.campaign.forces[request.force].hex
    if obstacle(month, [Unit(request.unit, type=regiment.name)], hex):
        needs = "water" if regiment.base.kind == SHIP else "land"
        raise Refusal(f"{regiment.base.name} is raised on {needs}, and {request.force} is in {hex}.")


def _buy(month: Month, name: str, item: str, price: float, parts: Iterable[Base | Upgrade]) -> None:
    realm, needs = month.realms[name], Counter(part.needs.lower() for part in parts if part.needs)
    for pool, count in needs.items():
        if getattr(realm, pool) < count:
            raise Refusal(f"it takes {count} of the realm's {pool}, and it has {getattr(realm, pool)}.")
    month.pay(name, item, GOLD, price)
    for pool, count in needs.items():
        setattr(realm, pool, getattr(realm, pool) - count)


def _deliver(month: Month, request: Recruitment) -> str:
    old = unit_named(month, request)
    if old and not old.closed:
        raise Refusal("a regiment has that name already. Choose another.")
    _check_post(month, request, read_regiment(request.type, month.book))
    unit = Unit(old.name if old else request.unit, request.realm, request.force, request.type, men=0)
    unit.kept_in_autumn = bool(old and old.kept_in_autumn)
    month.enlist(unit)
    month.add_men(unit, "Recruits", 1)
    return f"{unit.type} has joined {unit.force}."


def _deliver_in_haste(month: Month, request: Recruitment) -> str:
    """The quarter's upkeep has been paid by now, and this regiment owes its own on delivery."""
    due = regiments.upkeep(read_regiment(request.type, month.book), False)
    month.require(request.realm, GOLD, due)
    text = _deliver(month, request)
    month.pay(request.realm, "Upkeep", GOLD, due)
    return text


def _upgrade(month: Month, unit: Unit, target: str) -> str:
    old = regiment_of(month, unit)
    try:
        new = read_regiment(f"{unit.type} {target}", month.book)
    except ValueError as error:
        raise Refusal(str(error)) from None
    added = new.upgrades[len(old.upgrades) :]
    xp = sum(each.xp for each in added)
    _require_xp(unit, xp)
    _buy(month, unit.realm, "Upgrades", regiments.cost(new) - regiments.cost(old), added)
    return _begin(unit, new, xp)


def _promote(month: Month, unit: Unit, target: str) -> str:
    old = regiment_of(month, unit)
    if not old.base.promotes_to:
        raise Refusal(f"a {old.base.name} regiment has no better base type to become.")
    _require_xp(unit, month.rules.promotion_xp)
    return _begin(
        unit, Regiment(month.book.bases[old.base.promotes_to], old.upgrades), month.rules.promotion_xp
    )


def _require_xp(unit: Unit, xp: int) -> None:
    if unit.xp < xp:
        raise Refusal(f"it takes {xp} XP, and the regiment has {unit.xp}.")


def _begin(unit: Unit, new: Regiment, xp: int) -> str:
    unit.xp, unit.upgrading_to = unit.xp - xp, new.name
    return f"will be {new.name} next season"
