"""What a GM asks of a workbook, on any host: validate, check, preview, advance and undo."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from warledger.errors import Problem, WorkbookError, require_none
from warledger.hosts import Host, SheetEdit
from warledger.schema.history import HISTORIES, STANDINGS, UNDO_SHEET
from warledger.schema.start import DATE
from warledger.summary import forecast, summarise
from warledger.views.charts import CHARTS_SHEET, chart_edit
from warledger.views.map import MAP_SHEET, map_edit
from warledger.workbook.checks import Fault
from warledger.workbook.findings import findings_edits, tally
from warledger.workbook.month import history_ends, month_edits
from warledger.workbook.reading import Workbook, examine, read_history, read_workbook
from warledger.workbook.sheet import Sheet, sheet_named
from warledger.workbook.start import read_start
from warledger.workbook.undo import EditedSince, Reversal
from warledger.workbook.undo.journal import open_journal
from warledger_rules import month
from warledger_rules.campaign import Campaign
from warledger_rules.events import Events, Standing


class AlreadyDone(Exception):
    """The date has moved since the GM was asked, as after a double click."""


@dataclass
class Played:
    campaign: Campaign
    events: Events
    summary: list[str]


def validate(host: Host) -> list[Problem]:
    """Every problem, and then every warning, by sheet and cell."""
    return _inspect(host)[1]


def verdict(problems: Sequence[Problem]) -> str:
    return f"Found {tally(problems)}." if problems else "No problems found."


def check(host: Host) -> list[Problem]:
    """Validate, show the findings in the workbook, and redraw the map."""
    campaign, problems = _inspect(host)
    _write(host, findings_edits(host, problems), _views(host, campaign) if campaign else [])
    return problems


def preview(host: Host, months: int = 1) -> list[str]:
    campaign, lines = _ready(host)[0].campaign, []
    for _ in range(months):
        after, events = month.advance(campaign)
        lines += forecast(campaign, events)
        campaign = after
    return lines


def advance(host: Host, expected: str = "") -> Played:
    """Play one month and write it down, or change nothing."""
    _expect(host, expected)
    workbook, histories = _ready(host)
    after, events = month.advance(workbook.campaign)
    summary = summarise(workbook.campaign, events)
    edits = month_edits(host, workbook, histories, after, events, summary)
    del workbook, histories  # on a huge campaign, the write needs their room
    _write(host, edits, findings_edits(host, []), _views(host, after, events.standings))
    return Played(after, events, summary)


def undo(host: Host, expected: str = "", discard_edits: bool = False) -> list[str]:
    """Take the last month back. Raises EditedSince if that would discard anything that the GM typed."""
    _expect(host, expected)
    workbook = examine(host)
    record, forgetting = open_journal(host).pop()
    reversal = Reversal(host, workbook, record)
    reversal.plan()
    if reversal.discarded and not discard_edits:
        raise EditedSince(reversal.discarded)
    _write(host, reversal.edits, [forgetting], findings_edits(host, []))
    with suppress(WorkbookError):
        _write(host, _views(host, read_workbook(host).campaign))
    return [f"Took back {record['month']}.", *(f"Discarded: {each}" for each in reversal.discarded)]


def _expect(host: Host, expected: str) -> None:
    with suppress(ValueError):  # a date that cannot be read is reported with the other problems
        if expected and (date := read_start(host).value(DATE)) != DATE.kind.read(expected, None):
            raise AlreadyDone(f"That is done already: the date is now {date}.")


def _ready(host: Host) -> tuple[Workbook, list[Sheet]]:
    workbook = examine(host)
    histories = history_ends(host, workbook, workbook.problems)
    require_none(_in_order(host, workbook.problems))
    return workbook, histories


def _inspect(host: Host) -> tuple[Campaign | None, list[Problem]]:
    """The campaign if it can be played, and all findings."""
    from warledger.calculator import explain_errors

    try:
        workbook = examine(host)
    except WorkbookError as error:
        return None, error.problems
    problems = workbook.problems
    history_ends(host, workbook, problems)
    playable = all(problem.warning for problem in problems)
    if playable:
        doomed = month.rehearse(workbook.campaign)
        problems += workbook.locate([Fault(record, field, cause, True) for record, field, cause in doomed])
    unread = {UNDO_SHEET, MAP_SHEET, CHARTS_SHEET, *(table.sheet for table in HISTORIES)}
    known_rows = {(problem.sheet, problem.row) for problem in problems if not problem.warning}
    problems += [each for each in explain_errors(host, unread) if (each.sheet, each.row) not in known_rows]
    return workbook.campaign if playable else None, _in_order(host, problems)


def _in_order(host: Host, problems: list[Problem]) -> list[Problem]:
    tabs = {name: index for index, name in enumerate(host.sheets())}
    return sorted(problems, key=lambda each: (each.warning, tabs.get(each.sheet, -1), each.row, each.column))


def _views(host: Host, campaign: Campaign, new_standings: Sequence[Standing] = ()) -> list[SheetEdit]:
    edits = []
    if sheet_named(host, MAP_SHEET) == MAP_SHEET:
        edits.append(map_edit(host, campaign))
    if sheet_named(host, CHARTS_SHEET) == CHARTS_SHEET:
        edits.append(chart_edit(host, [*read_history(host, STANDINGS), *new_standings]))
    return edits


def _write(host: Host, *batches: Iterable[SheetEdit]) -> None:
    """One write, with one edit for each sheet."""
    edits: dict[str, SheetEdit] = {}
    for batch in batches:
        for edit in batch:
            edits.setdefault(edit.sheet, edit).cells.update(edit.cells)
    host.write([edit for edit in edits.values() if edit.cells])
