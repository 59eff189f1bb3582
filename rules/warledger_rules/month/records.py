"""Closing the books: the ledger, the standings and the date."""

from collections import Counter
from itertools import groupby
from operator import attrgetter

from warledger_rules.events import BattleLine, LedgerLine, Standing
from warledger_rules.month.state import Month
from warledger_rules.prices import GOLD, MEN, RESOURCE, SUBSISTENCE
from warledger_rules.rounding import exact

RESOURCES = (GOLD, SUBSISTENCE, RESOURCE, MEN)


def close_month(month: Month) -> None:
    accounts = sorted(month.totals, key=lambda key: (key[0], RESOURCES.index(key[1])))
    for realm, resource, item in accounts:
        if total := exact(month.totals[realm, resource, item]):
            month.events.ledger.append(LedgerLine(month.date, realm, item, resource, total))
    hexes = Counter(hex.owner for hex in month.hexes.values())
    for name, units in month.units_by_realm().items():
        men = sum(unit.men for unit in units)
        month.events.standings.append(Standing(month.date, name, month.realms[name].gold, men, hexes[name]))
    _number_accounts(month.events.battles)
    month.campaign.date = month.date.plus(1)


def _number_accounts(lines: list[BattleLine]) -> None:
    """A turn's results are noted only once all its battles are fought, so they need sorting into place."""
    battle = attrgetter("turn", "hex")
    lines.sort(key=battle)
    for _, account in groupby(lines, battle):
        for number, line in enumerate(account, 1):
            line.line = number
