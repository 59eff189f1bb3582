"""Writing a month down: the campaign's tables, the history, the date, and the record that undoes it."""

from typing import Any

from warledger.cells import Formula
from warledger.errors import Problem, WorkbookError, gathering
from warledger.hosts import Host, SheetEdit
from warledger.limits import MAX_ROWS
from warledger.schema import used_in
from warledger.schema.history import HISTORIES, MONTH, STANDINGS, UNDO_SHEET
from warledger.schema.start import DATE, SUMMARY, SUMMARY_LINES
from warledger.values import text_of
from warledger.workbook.editing import append_rows
from warledger.workbook.reading import Workbook
from warledger.workbook.sheet import Sheet, find, required_sheet
from warledger.workbook.undo.journal import open_journal
from warledger.workbook.undo.record import fingerprint, row_id, table_record
from warledger.workbook.writing import TableEdit, line_of, table_edits
from warledger_rules.campaign import Campaign
from warledger_rules.dates import Date
from warledger_rules.events import Entry, Events, Topic


def history_ends(host: Host, workbook: Workbook, problems: list[Problem]) -> list[Sheet]:
    """Where each history table ends. No month may be in them twice."""
    sheets = []
    for table in used_in(workbook.campaign.book.game, HISTORIES):
        with gathering(problems):
            sheets.append(find(host, table, workbook.known, problems, tail=1))
    with gathering(problems):
        required_sheet(host, UNDO_SHEET)
    for sheet in sheets:
        if sheet.table.sheet == STANDINGS.sheet and _has_month(host, sheet, workbook):
            cause = (
                f"{workbook.campaign.date} has been played. Type a later month, or use Undo to play it again."
            )
            problems.append(Problem(workbook.start.name, *workbook.start.places[DATE], cause))
    return sheets


def _has_month(host: Host, standings: Sheet, workbook: Workbook) -> bool:
    at, month = standings.columns.get(MONTH, 1) - 1, str(workbook.campaign.date)
    return any(line[at : at + 1] == [month] for line in host.read(standings.name))


def month_edits(
    host: Host,
    workbook: Workbook,
    histories: list[Sheet],
    after: Campaign,
    events: Events,
    summary: list[str],
) -> list[SheetEdit]:
    month = workbook.campaign.date
    tables, spent = table_edits(workbook, after), _emptied_forces(workbook.campaign, after)
    start, start_record = _start_edit(workbook, after, summary)
    events.chronicle += _replaced_formulas(month, tables, start_record["date"])
    record: dict[str, Any] = {
        "month": str(month),
        "start": start_record,
        "tables": {each.sheet.table.sheet: table_record(each, spent) for each in tables},
        "history": {},
    }
    edits = []  # the history comes first: it needs the most memory, and leaves the least behind
    for sheet in histories:
        if lines := [line_of(sheet.table, each) for each in getattr(events, sheet.table.holder)]:
            edits.append(SheetEdit(sheet.name))
            if append_rows(sheet, edits[-1], lines).stop > MAX_ROWS:
                cause = "this sheet is full. Move its oldest rows to another workbook, and delete them here."
                raise WorkbookError([Problem(sheet.name, 0, 0, cause)])
            record["history"][sheet.table.sheet] = [fingerprint(line.values()) for line in lines]
    return [*edits, start, *(each.edit for each in tables), open_journal(host).push(str(month), record)]


def _emptied_forces(before: Campaign, after: Campaign) -> set[int]:
    """The `id()` of each force whose last unit has left it or been lost."""
    had, has = ({unit.force for unit in each.units.values() if not unit.closed} for each in (before, after))
    return {id(after.forces[name]) for name in had - has if name}


def _start_edit(workbook: Workbook, after: Campaign, summary: list[str]) -> tuple[SheetEdit, dict[str, Any]]:
    start = workbook.start
    edit = SheetEdit(start.name, cells={start.places[DATE]: str(after.date)})
    old_summary = []
    if SUMMARY in start.places:
        row, column = start.places[SUMMARY]
        for down in range(SUMMARY_LINES):
            old_summary.append(start.cell(row + down, column))
            edit.cells[row + down, column] = summary[down] if down < len(summary) else None
    return edit, {"date": start.cell(*start.places[DATE]), "next": str(after.date), "summary": old_summary}


def _replaced_formulas(month: Date, tables: list[TableEdit], date_cell: object) -> list[Entry]:
    replaced = [(f"the {DATE.text}", date_cell, str(month.plus(1)))] if isinstance(date_cell, Formula) else []
    for each in tables:
        table = each.sheet.table
        replaced += [
            (f"{table.sheet}, {column.header} of {row_id(table, record)}", before, text_of(after))
            for record, column, before, after in each.changes
            if isinstance(before, Formula)
        ]
    texts = (
        f"In {where}, the formula {formula.text} gave way to {value or 'a blank'}. Undo brings it back."
        for where, formula, value in replaced
    )
    return [Entry(month, None, "", Topic.WORKBOOK, "", text) for text in sorted(texts)]
