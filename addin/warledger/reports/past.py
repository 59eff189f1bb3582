"""The sections that tell what has happened: news, scouting, battles and the ledger."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import TypeVar

from warledger.reports.document import Block, Cell, Heading, Item, Items, Paragraph, Table, written
from warledger.reports.knowledge import Knowledge, grouped
from warledger.reports.tables import soldiers
from warledger_rules.events import BattleLine, Entry, LedgerLine, Step, Topic
from warledger_rules.house import Game
from warledger_rules.month.records import RESOURCES
from warledger_rules.prices import MEN
from warledger_rules.rounding import exact

ALARMS = {Topic.FAILED, Topic.BATTLE, Topic.ROUT, Topic.BANDITS, Topic.HUNGER, Topic.UNPAID, Topic.SUPPLY}

Line = TypeVar("Line", Entry, LedgerLine)


def news(known: Knowledge) -> list[Block]:
    def item(entry: Entry) -> Item:
        aside = _joined(_turn(entry.turn), entry.hex)
        return Item(entry.topic or Topic.EVENT, entry.text, aside, entry.topic in ALARMS)

    return _by_realm(known, known.news, lambda entries: Items([*map(item, entries)]))


def scouting(known: Knowledge) -> list[Block]:
    def item(entry: Entry) -> Item:
        return Item(entry.hex, entry.text, _joined(str(entry.month), _turn(entry.turn)))

    return _by_realm(known, known.scouting, lambda entries: Items([*map(item, entries)]))


def ledger(known: Knowledge) -> list[Block]:
    return _by_realm(known, known.ledger, lambda lines: _accounts(lines, known.campaign.book.game))


def _turn(turn: int | None) -> str:
    return f"Turn {turn}" if turn else ""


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


def _accounts(lines: list[LedgerLine], game: Game) -> Table:
    """An item to a row, and a resource to a column."""
    used = {line.resource for line in lines}
    resources = [each for each in RESOURCES if each in used] + sorted(used - set(RESOURCES))

    def row(name: str, lines: list[LedgerLine]) -> list[Cell]:
        parts = grouped(lines, attrgetter("resource"))
        sums = {resource: exact(sum(line.amount or 0 for line in part)) for resource, part in parts.items()}
        return [name, *(sums.get(resource, "") for resource in resources)]

    rows = [row(item, entries) for item, entries in grouped(lines, attrgetter("item")).items()]
    headers = [soldiers(game) if resource == MEN else resource for resource in resources]
    return Table(("Item", *headers), [*rows, row("Change", lines)], totalled=True)


def battles(known: Knowledge) -> list[Block]:
    """Each account opens with how it ended."""
    blocks: list[Block] = []
    for account in known.battles:
        turn, hex = account[0].turn, known.campaign.hexes.get(account[0].hex)
        place = f"{hex.label} ({hex.name})" if hex and hex.label else account[0].hex
        blocks.append(Heading(_joined(f"Battle at {place}", _turn(turn))))
        blocks += [Paragraph(line.detail) for line in account if line.step == Step.RESULT]
        stages = groupby(_staged([line for line in account if line.step != Step.RESULT]), itemgetter(0))
        blocks += [Items([_step(line) for _, line in lines], stage) for stage, lines in stages]
    return blocks


def _staged(lines: list[BattleLine]) -> Iterator[tuple[str, BattleLine]]:
    """Each line with its caption. One total closes a side's strength, and any that follow are its blows."""
    stage, previous, round = "", Step.TOTAL, 1
    for line in lines:
        round += previous == Step.LOSS and line.step in (Step.UNIT, Step.MODIFIER)
        if line.step == Step.LOSS:
            stage = f"Losses of {line.realm}"
        elif line.step == Step.DIE or line.step == previous == Step.TOTAL:
            stage = "The clash"
        elif line.step != Step.TOTAL:
            stage = f"Strength of {line.realm}"
        previous = line.step
        yield stage + f", round {round}" * (round > 1), line


def _step(line: BattleLine) -> Item:
    sign = "+" if line.step == Step.MODIFIER and (line.amount or 0) > 0 else ""
    amount = "" if line.amount is None else sign + written(line.amount)
    return Item(line.subject, line.detail.removesuffix("."), amount, line.step == Step.TOTAL)
