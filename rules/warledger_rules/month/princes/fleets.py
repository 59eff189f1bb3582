"""Where regiments can go: troops on land, ships on water, and troops on water as far as ships carry them."""

from warledger_rules.campaign import Unit
from warledger_rules.month.state import Month
from warledger_rules.regiment_types import SHIP
from warledger_rules.regiments import Regiment, cargo, cost, read_regiment


def regiment_of(month: Month, unit: Unit) -> Regiment:
    return read_regiment(unit.type, month.book)


def speed(month: Month, unit: Unit) -> float:
    return month.rules.regiment_speed


def obstacle(month: Month, units: list[Unit], hex: str) -> str:
    if not any(regiment_of(month, unit).base.kind == SHIP for unit in units):
        return month.atlas.deep_water(hex)
    if not month.book.terrains[month.hexes[hex].terrain].water:
        return month.atlas.no_entry(hex)
    return "its ships have no room for all its regiments." if stranded(month, units, hex) else ""


def stranded(month: Month, units: list[Unit], hex: str) -> list[Unit]:
    """The regiments that the ships among these have no room for: the cheapest."""
    if month.atlas.is_land(hex):
        return []
    regiments = [(regiment_of(month, unit), unit) for unit in units]
    room = sum(cargo(regiment) for regiment, _ in regiments if regiment.base.kind == SHIP)
    aboard = sorted(
        (pair for pair in regiments if pair[0].base.kind != SHIP), key=lambda pair: -cost(pair[0])
    )
    return [unit for _, unit in aboard[room:]]
