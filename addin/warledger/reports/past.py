"""The sections that tell what has happened: news, scouting, battles and the ledger."""

from collections.abc import Callable
from operator import attrgetter
from typing import TypeVar

from warledger.reports.document import Block, Cell, Heading, Item, Items, Table, written
from warledger.reports.knowledge import Knowledge, grouped
from warledger_rules.events import BattleLine, Entry, LedgerLine, Step, Topic
from warledger_rules.rounding import exact

ALARMS = {Topic.FAILED, Topic.BATTLE, Topic.ROUT, Topic.BANDITS, Topic.HUNGER, Topic.UNPAID, Topic.SUPPLY}
RESOURCES = ("Gold", "Subsistence", "Resource", "Men")

Line = TypeVar("Line", Entry, LedgerLine)


def news(known: Knowledge) -> list[Block]:
    def item(entry: Entry) -> Item:
        aside = _joined(f"Turn {entry.turn}" if entry.turn else "", entry.hex)
        return Item(entry.topic, entry.text, aside, entry.topic in ALARMS)

    return _by_realm(known, known.news, lambda entries: Items([*map(item, entries)]))


def scouting(known: Knowledge) -> list[Block]:
    def item(entry: Entry) -> Item:
        return Item(
            entry.hex, entry.text, _joined(str(entry.month), f"Turn {entry.turn}" if entry.turn else "")
        )

    return _by_realm(known, known.scouting, lambda entries: Items([*map(item, entries)]))


def ledger(known: Knowledge) -> list[Block]:
    return _by_realm(known, known.ledger, _accounts)


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _by_realm(known: Knowledge, lines: list[Line], show: Callable[[list[Line]], Block]) -> list[Block]:
    """A player's lines are all their own. The GM's go under a heading for each realm."""
    if known.realm:
        return [show(lines)] if lines else []
    realms = grouped(lines, attrgetter("realm"))
    return [
        block
        for realm in sorted(realms)
        for block in (Heading(realm or "For the GM alone"), show(realms[realm]))
    ]


def _accounts(lines: list[LedgerLine]) -> Table:
    """An item to a row, and a resource to a column."""
    used = {line.resource for line in lines}
    resources = [each for each in RESOURCES if each in used] + sorted(used - set(RESOURCES))

    def row(name: str, lines: list[LedgerLine]) -> list[Cell]:
        parts = grouped(lines, attrgetter("resource"))
        sums = {resource: exact(sum(line.amount for line in part)) for resource, part in parts.items()}
        return [name, *(sums.get(resource, "") for resource in resources)]

    rows = [row(item, entries) for item, entries in grouped(lines, attrgetter("item")).items()]
    return Table(("Item", *resources), [*rows, row("Change", lines)], totalled=True)


def battles(known: Knowledge) -> list[Block]:
    blocks: list[Block] = []
    for account in known.battles:
        turn, hex = account[0].turn, known.campaign.hexes.get(account[0].hex)
        place = f"{hex.label} ({hex.name})" if hex and hex.label else account[0].hex
        blocks += [Heading(f"Turn {turn}: battle at {place}"), Items([*map(_step, account)])]
    return blocks


def _step(line: BattleLine) -> Item:
    amount = "" if line.amount is None else written(line.amount)
    text = ": ".join(filter(None, (line.subject, amount)))
    return Item(line.step, _joined(text, line.detail), line.realm, line.step == Step.RESULT)
