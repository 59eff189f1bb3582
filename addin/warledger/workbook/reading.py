"""Reading a whole campaign out of a workbook, or every reason why that cannot be done."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from warledger.cells import value_of
from warledger.errors import Problem, WorkbookError, gathering, require_none
from warledger.hosts import Host
from warledger.schema import used_in
from warledger.schema.campaign import FORCES, HEXES, ORDERS, OVERRIDES, REALMS, RECRUITING, ROSTER
from warledger.schema.declaration import Table, for_game
from warledger.schema.kinds import Known
from warledger.schema.start import DATE, GAME
from warledger.values import HexPlace
from warledger.workbook.checks import Fault, faults
from warledger.workbook.records import read_names, read_records
from warledger.workbook.rulebook import examine_rulebook
from warledger.workbook.sheet import Sheet, find
from warledger.workbook.start import Start, read_start
from warledger_rules.campaign import Campaign
from warledger_rules.dates import Date
from warledger_rules.rulebook import STANDARD

READING_ORDER = (REALMS, HEXES, FORCES, ROSTER, ORDERS, RECRUITING, OVERRIDES)
"""Each names those before it, which helps to tell its rows from notes."""


@dataclass
class Workbook:
    """A campaign, and where each part of it lies."""

    start: Start
    campaign: Campaign
    known: Known
    problems: list[Problem]
    sheets: dict[str, Sheet] = field(default_factory=dict)
    """By the table's sheet name."""
    records: dict[str, list[Any]] = field(default_factory=dict)
    """Likewise: a record for each of the sheet's `rows`."""

    def locate(self, found: list[Fault]) -> list[Problem]:
        """Faults in records, as problems in cells. One cell gets one problem."""
        if not found:
            return []
        places = {
            id(record): (self.sheets[name], row)
            for name, records in self.records.items()
            for record, row in zip(records, self.sheets[name].rows, strict=True)
        }
        problems = []
        for fault in found:
            sheet, row = places[id(fault.record)]
            column = next((c for c in sheet.table.stored if c.field == fault.field), sheet.table.stored[0])
            problems.append(sheet.problem(row, column, fault.cause, fault.warning))
        return problems


def read_workbook(host: Host) -> Workbook:
    """The workbook, if it has nothing worse than warnings."""
    workbook = examine(host)
    require_none(workbook.problems)
    return workbook


def examine(host: Host) -> Workbook:
    """As much as can be read, with its problems. Without a usable Start sheet it raises WorkbookError."""
    problems: list[Problem] = []
    start = read_start(host)
    book = examine_rulebook(host, start, problems)
    workbook = Workbook(start, Campaign(book, Date(1, 1)), Known(book), problems)
    with gathering(problems):
        workbook.campaign.date = start.value(DATE)
    names = {}
    for table in used_in(book.game, READING_ORDER):
        workbook.known.unread.add(table.names)
        with gathering(problems):
            names[table.sheet] = _find_names(host, table, workbook)
    for name, sheet in workbook.sheets.items():
        records = workbook.records[name] = read_records(sheet, workbook.known, problems, names[name])
        held = {record.name: record for record in records} if sheet.table.names else list(records)
        setattr(workbook.campaign, sheet.table.holder, held)
    # A row with an unreadable cell holds a default that the GM never typed, so it is not cross-checked.
    spoilt = {(problem.sheet, problem.row) for problem in problems if not problem.warning}
    spoilt_sheets = {s.name for s in workbook.sheets.values() if (s.name, s.header) in spoilt}
    for problem in workbook.locate(list(faults(workbook.campaign, workbook.known))):
        if (problem.sheet, problem.row) not in spoilt and problem.sheet not in spoilt_sheets:
            problems.append(problem)
    return workbook


def _find_names(host: Host, table: Table, workbook: Workbook) -> list[Any]:
    known = workbook.known
    sheet = workbook.sheets[table.sheet] = find(host, table, known, workbook.problems)
    if table.sheet == HEXES.sheet:
        known.digits = _hex_digits(sheet)
    names = read_names(sheet, known, workbook.problems)
    if table.stored[0] in sheet.columns:
        known.unread.discard(table.names)
        known.learn(table.names, filter(None, names))
    return names


def _hex_digits(sheet: Sheet) -> int:
    """3 on a map with a hundred columns or rows, or whose ids are written as if it had."""
    for value in map(value_of, sheet.cells(sheet.table.stored[0])):
        if isinstance(value, str) and len(value) <= 4:
            continue
        with suppress(ValueError):
            if max(HexPlace().read(value, None)) > 99 or (str(value).isdigit() and len(str(value)) == 6):
                return 3
    return 2


def read_history(host: Host, table: Table) -> list[Any]:
    """The records of the Ledger, Battles, Chronicle or Standings. A row without a month is left out."""
    game = read_start(host).value(GAME)
    if game not in table.games:
        return []
    problems: list[Problem] = []
    sheet = find(host, for_game(table, game), Known(STANDARD), problems)
    if problems:
        raise WorkbookError(problems)
    return [record for record in read_records(sheet, Known(STANDARD), []) if record.month]
