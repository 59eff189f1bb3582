"""A workbook that is open in Excel, unsaved edits and all."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

import xlwings
from xlwings import conversion

from warledger.calculator.references import area_text, pushed_formula
from warledger.cells import Area, Cell, Formula, Grid, address
from warledger.errors import HostError
from warledger.hosts import SheetEdit
from warledger.hosts.excel.macros import ADDIN
from warledger.hosts.excel.steps import Command, SheetSteps, Step, rows_touched, script
from warledger.hosts.excel.survey import SheetSurvey, Surveyed, read_survey
from warledger.hosts.excel.values import stored_formula, value_from, word_for
from warledger.limits import MAX_CELLS
from warledger.memo import Memo


class ExcelHost(Surveyed):
    """Remembers what it has read until it writes, so it serves one press of a button.

    `editable` is for a Mac, where the GM can type while Python works.
    """

    def __init__(self, book: xlwings.Book, editable: bool = False) -> None:
        self._book, self._editable = book, editable
        self._sheets = Memo(book.sheets)
        self._rows: dict[str, dict[int, list[Cell]]] = defaultdict(dict)

    def read(self, sheet: str, first: int = 1, last: int | None = None) -> Grid:
        end = self.last_row(sheet)
        wanted, known = range(first, min(last or end, end) + 1), self._rows[sheet]
        if missing := [row for row in wanted if row not in known]:
            known.update(enumerate(self._fetch(sheet, missing[0], missing[-1]), missing[0]))
        return [known[row] for row in wanted]

    def write(self, edits: Sequence[SheetEdit]) -> None:
        for edit in edits:
            self._prepare(edit)
        sheets = [
            SheetSteps(edit, self._survey[edit.sheet], partial(self._held, edit, edits)) for edit in edits
        ]
        steps = [step for each in sheets for step in each.opening()]
        steps += [step for each in sheets for step in each.filling()]
        if not steps:
            return
        try:
            if failure := self._carry_out([step.command for step in steps]):
                raise HostError(self._roll_back(steps, *failure))
        finally:
            del self._survey
            self._rows.clear()

    @cached_property
    def app(self) -> xlwings.App:
        return self._book.app

    @cached_property
    def _name(self) -> str:
        return str(self._book.name)

    @cached_property
    def _survey(self) -> dict[str, SheetSurvey]:  # type: ignore[override]
        return read_survey(self._run("WarledgerSurvey"))

    def _run(self, macro: str, *args: str) -> str:
        return str(self.app.macro(f"{ADDIN}!{macro}")(self._name, *args))

    def _fetch(self, sheet: str, first: int, last: int) -> Grid:
        survey = self._survey[sheet]
        if (last - first + 1) * survey.last_column > MAX_CELLS:
            corner = address(sheet, survey.last_row, survey.last_column)
            raise HostError(
                f"{sheet} is in use as far as {corner}. Delete its empty rows and columns, and save."
            )
        # One row or column would come in another shape on a Mac.
        area = Area(first, 1, max(last, first + 1), max(survey.last_column, 2))
        block = self._sheets[sheet].range(area_text(area))
        raw = block.raw_value[: last - first + 1]
        if any(Decimal in map(type, row) for row in raw):  # Windows rounds cells formatted as money
            raw = [list(map(_unrounded, *rows)) for rows in zip(raw, block.api.Value2, strict=False)]
        # Given the range itself, the converter would make several more calls to learn its engine.
        cleaned = conversion.read(None, raw, {"ndim": 2}, self.app.engine.name)  # type: ignore[no-untyped-call]
        grid: Grid = [list(map(_value, *rows)) for rows in zip(raw, cleaned, strict=True)]
        for (row, column), error in survey.errors.items():
            if first <= row <= last:
                grid[row - first][column - 1] = error
        if survey.has_formulas:
            for row, (cells, texts) in enumerate(zip(grid, block.formula, strict=False), first):
                for at, text in enumerate(texts):
                    if isinstance(text, str) and text.startswith("=") and text != cells[at]:
                        value = "" if cells[at] is None else cells[at]
                        cells[at] = Formula(stored_formula(text, _table_at(survey, row, at + 1)), value)  # type: ignore[arg-type]
        return grid

    def _prepare(self, edit: SheetEdit) -> None:
        """Refuse what cannot be written, and read all that a roll-back would need."""
        sheet = edit.sheet
        if sheet not in self._survey:
            raise HostError(f"There is no sheet called {sheet}.")
        if self._survey[sheet].protected:
            raise HostError(f"{sheet} is protected. Choose Review, Unprotect Sheet, and press again.")
        old_rows = {_row_before(row, edit.insert) for row in rows_touched(edit, self._survey[sheet])}
        if not (existing := {row for row in old_rows if 0 < row <= self.last_row(sheet)}):
            return
        first, last = min(existing), max(existing)
        seen = self.read(sheet, first, last)
        if self._editable and _typed(seen) != _typed(self._fetch(sheet, first, last)):
            raise HostError(f"{sheet} was edited while Warledger was working. Press the button again.")

    def _held(self, edit: SheetEdit, edits: Sequence[SheetEdit], row: int, column: int) -> Cell:
        cells = self._rows[edit.sheet].get(_row_before(row, edit.insert), [])
        cell = cells[column - 1] if column <= len(cells) else None
        for each in edits:
            if each.insert and isinstance(cell, Formula):
                cell = Formula(pushed_formula(cell.text, edit.sheet, each.sheet, each.insert))
        return cell

    def _carry_out(self, commands: list[Command]) -> tuple[int, str] | None:
        """If Excel refuses a command: how many were finished, and its reason."""
        answer = self._run("WarledgerWrite", script(commands)) if commands else "done"
        finished, _, reason = answer.partition(" ")
        return None if answer == "done" else (int(finished), reason)

    def _roll_back(self, steps: list[Step], finished: int, reason: str) -> str:
        failed = steps[finished].command
        where = address(failed.sheet, failed.area.top, failed.area.left)
        if failed.verb == "put":  # It may be half done, or it may refuse its old values too.
            self._carry_out(steps[finished].undo())
        if self._carry_out([command for step in reversed(steps[:finished]) for command in step.undo()]):
            raise HalfWritten(f"Excel would not change {where}: {reason}")
        return f"Excel would not change {where}: {reason}"


class HalfWritten(Exception):
    """A write failed, and so did taking it back."""


def _unrounded(raw: Any, exact: Any) -> Any:
    return exact if type(raw) is Decimal else raw


def _value(raw: Any, cleaned: Any) -> Cell:
    """The converter knows each platform's blanks and dates, but it makes a blank of an error."""
    return value_from(raw if type(raw) is int else cleaned)


def _table_at(survey: SheetSurvey, row: int, column: int) -> str:
    for name, (top, left, bottom, right), totals in survey.tables:
        if top <= row <= bottom + totals and left <= column <= right:
            return name
    return ""


def _row_before(row: int, inserted: range) -> int:
    """Where a row was before the insertion. 0 for a new one."""
    return 0 if row in inserted else row - len(inserted) * (row >= inserted.stop)


def _typed(grid: Grid) -> list[list[str]]:
    return [list(map(word_for, row)) for row in grid]
