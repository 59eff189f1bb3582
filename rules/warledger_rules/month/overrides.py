"""The overrides that simply happen, and the record of all of them."""

from warledger_rules.campaign import RULINGS, Override
from warledger_rules.events import Topic
from warledger_rules.month.rulings import amount
from warledger_rules.month.state import Month
from warledger_rules.prices import GOLD, RESOURCE, SUBSISTENCE
from warledger_rules.rounding import exact, figure

ITEM = "The GM's ruling"


def gifts(month: Month) -> None:
    """A fine can leave a debt of gold, but takes no more of anything else than there is."""
    for resource in (GOLD, SUBSISTENCE, RESOURCE):
        for gift in reversed(month.rulings.of_kind(resource)):
            least = amount(gift) if resource == GOLD else -month.stock(gift.target, resource)
            month.post(gift.target, f"{ITEM}: {gift.reason}", resource, max(least, amount(gift)))
    for unit in month.units() if month.rulings.due else ():
        for ruling in month.rulings.on("Level", unit.name):
            unit.level = exact(unit.level + amount(ruling))
        for ruling in month.rulings.on("XP", unit.name):
            unit.xp = max(0, unit.xp + int(amount(ruling)))
        if change := sum(int(amount(ruling)) for ruling in month.rulings.on("Men", unit.name)):
            month.add_men(unit, ITEM, max(-unit.men, change))
        if month.rulings.on("Destroy", unit.name):
            month.remove(unit, ITEM)


def record(month: Month) -> None:
    for override in month.rulings.due:
        value = f" {figure(amount(override))}" if RULINGS[override.what].within else ""
        what = f"{override.what}{value} for {override.target}"
        override.month = month.date
        if id(override) in month.rulings.used:
            override.result = "Used"
            text = f"{override.reason.rstrip('.')} (the GM's ruling: {what})."
            month.tell(_concerned(month, override), Topic.OVERRIDE, text)
        else:
            override.result = "Not used: nothing came up that it applies to"
            month.tell("", Topic.OVERRIDE, f"{what} was not used: nothing came up that it applies to.")


def _concerned(month: Month, override: Override) -> str:
    campaign, target = month.campaign, override.target
    match RULINGS[override.what].target:
        case "unit":
            return campaign.units[target].realm
        case "force":
            return campaign.forces[target].realm
        case "hex":
            return campaign.hexes[target].owner
    return target
