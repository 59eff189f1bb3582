"""Princes' quarters: events, taxes, tribute and upkeep."""

from collections import Counter

from warledger_rules import regiments
from warledger_rules.campaign import Unit
from warledger_rules.dates import AUTUMN
from warledger_rules.dice import roll
from warledger_rules.events import Topic
from warledger_rules.month.princes.fleets import regiment_of
from warledger_rules.month.princes.musters import dismiss, parcels
from warledger_rules.month.rulings import amount
from warledger_rules.month.state import Month
from warledger_rules.month.wording import counted
from warledger_rules.prices import GOLD
from warledger_rules.regiment_types import LEVIES


def roll_events(month: Month) -> None:
    """Each realm rolls as a season opens, and whenever the GM calls for it. What it means is the GM's."""
    for realm in month.realms:
        bonuses, fixed = month.rulings.on("Event bonus", realm), month.rulings.die("Event die", [realm])
        if month.date.opens_season or bonuses or fixed:
            die = int(amount(fixed)) if fixed else roll(month.book.seed, f"{month.date} {realm}")
            modifier = sum(map(amount, bonuses))
            result = regiments.EVENT_RESULTS[int(regiments.modified_roll(die, modifier)) - 1]
            month.tell(
                realm, Topic.EVENT, f"Event roll {die}{f' {modifier:+g}' * bool(modifier)}: {result.lower()}."
            )


def commerce_tax(month: Month) -> None:
    if month.date.opens_season:
        for hex in (hex for hex in month.hexes.values() if hex.owner and (hex.town_tax or hex.trade_tax)):
            _collect(month, hex.owner, "Town tax", hex.town_tax)
            _collect(month, hex.owner, "Trade tax", hex.trade_tax)


def note_autumn_levies(month: Month) -> None:
    if month.date.season == AUTUMN:
        for unit in month.units():
            unit.kept_in_autumn |= regiment_of(month, unit).base.needs == LEVIES


def land_tax(month: Month) -> None:
    if month.date.season == AUTUMN and month.date.closes_season:
        units = month.campaign.units.values()
        levies, land = Counter(unit.realm for unit in units if unit.kept_in_autumn), parcels(month)
        for realm in month.realms:
            _collect(month, realm, "Land tax", regiments.land_tax(land[realm], levies[realm], month.rules))
            if levies[realm] and land[realm]:
                kept = counted(levies[realm], "levy")
                month.tell(realm, Topic.REALM, f"Keeping {kept} in autumn has hurt the harvest.")
        for unit in units:
            unit.kept_in_autumn = False


def pay_upkeep(month: Month) -> None:
    """The household first, and then the dearest. An unpaid regiment stays for one more quarter."""
    if not month.date.opens_season:
        return
    land = parcels(month)
    for realm, units in month.units_by_realm().items():
        landed: Counter[str] = Counter()
        for unit in sorted(units, key=lambda unit: _rank(month, unit)):
            regiment = regiment_of(month, unit)
            landed[regiment.base.name] += 1
            due = regiments.upkeep(regiment, landed[regiment.base.name] > land[realm])
            if due <= max(0, month.realms[realm].gold):
                month.post(realm, "Upkeep", GOLD, -due)
                unit.unpaid = False
            elif unit.unpaid:
                month.tell(
                    realm, Topic.UNPAID, f"{unit.name} is unpaid again, and {dismiss(month, unit, '')}."
                )
            else:
                unit.unpaid = True
                owed = f"{unit.name} is owed {counted(due, 'florin')}"
                month.tell(realm, Topic.UNPAID, f"{owed}, and will disband if unpaid next quarter.")


def _rank(month: Month, unit: Unit) -> tuple[bool, float, str]:
    regiment = regiment_of(month, unit)
    return not regiment.base.spared, -regiments.cost(regiment), unit.name


def _collect(month: Month, name: str, item: str, tax: float) -> None:
    realm = month.realms[name]
    month.post(name, item, GOLD, tax)
    if realm.liege:
        month.post(name, f"Tribute to {realm.liege}", GOLD, -tax * realm.tribute)
        month.post(realm.liege, f"Tribute from {name}", GOLD, tax * realm.tribute)
