"""Showing problems in the workbook itself: a list of links, and a count on the Start sheet."""

from collections.abc import Sequence
from contextlib import suppress

from warledger.cells import Cell, Formula, address
from warledger.errors import Problem, WorkbookError
from warledger.hosts import Host, SheetEdit
from warledger.schema.declaration import Column
from warledger.schema.history import PROBLEMS
from warledger.schema.kinds import Known
from warledger.schema.start import NO_PROBLEMS, OPEN_PROBLEMS
from warledger.workbook.editing import replace_rows
from warledger.workbook.sheet import find
from warledger.workbook.start import find_start
from warledger_rules.rulebook import STANDARD

MOST_LISTED = 1000


def tally(problems: Sequence[Problem]) -> str:
    """`2 problems and 1 warning`, or nothing."""
    warnings = sum(problem.warning for problem in problems)
    counts = ((len(problems) - warnings, "problem"), (warnings, "warning"))
    return " and ".join(f"{count:,} {word}{'s' * (count > 1)}" for count, word in counts if count)


def findings_edits(host: Host, problems: Sequence[Problem]) -> list[SheetEdit]:
    """A workbook that has lost either place goes without it."""
    edits = []
    with suppress(WorkbookError):
        start = find_start(host)
        if OPEN_PROBLEMS in start.places:
            text = f"{tally(problems)}: see the {PROBLEMS.sheet} sheet" if problems else NO_PROBLEMS
            edits.append(SheetEdit(start.name, cells={start.places[OPEN_PROBLEMS]: text}))
    with suppress(WorkbookError):
        missing: list[Problem] = []
        sheet = find(host, PROBLEMS, Known(STANDARD), missing)
        if not missing:
            lines = [_line(problem, host.sheets()) for problem in problems[:MOST_LISTED]]
            edits.append(replace_rows(sheet, lines))
    return edits


def _line(problem: Problem, sheets: list[str]) -> dict[Column, Cell]:
    link: Cell = problem.cell
    if problem.sheet in sheets:
        target = address(problem.sheet, problem.row or 1, problem.column or 1).replace('"', '""')
        shown = problem.cell.replace('"', '""')
        link = Formula(f'=HYPERLINK("#{target}","{shown}")', problem.cell)
    cells = (link, "Warning" if problem.warning else "Problem", problem.cause)
    return dict(zip(PROBLEMS.stored, cells, strict=True))
