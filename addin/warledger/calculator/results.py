"""A host's cells, with the current result of every formula."""

from functools import cache
from typing import cast

from warledger.calculator.calls import Calls
from warledger.calculator.changes import Changes
from warledger.calculator.evaluation import Evaluation, Spot
from warledger.calculator.layout import Layout, Readable
from warledger.calculator.precedents import precedents_of
from warledger.cells import UNCALCULATED, Formula, Grid, Value, value_of
from warledger.errors import WorkbookError
from warledger.hosts import Host, TableArea
from warledger.schema.rulebook import CATALOGUES, RULES
from warledger.workbook.rulebook import read_rulebook
from warledger_rules.rulebook import Rulebook

_RULE_SHEETS = {table.sheet.lower() for table in (RULES, *CATALOGUES)}


class Calculator:
    """Reads like the host that it is given. Make another after each write."""

    def __init__(self, host: Readable, layout: Layout | None = None, changes: Changes | None = None) -> None:
        self._host = host
        self._layout = layout or Layout(host)
        self._changes = changes or Changes()
        self._calls = Calls(self._rulebook)
        self._evaluation = Evaluation(self._layout, self._changes, self._calls, cache(self._rules_changed))

    def cause(self, sheet: str, row: int, column: int) -> str:
        """Why one of Warledger's functions gives an error in that cell, if it does."""
        self._evaluation.value(sheet, row, column)
        return self._evaluation.causes.get((sheet, row, column), "")

    @property
    def unsupported(self) -> set[Spot]:
        """The formulas read so far that only a spreadsheet can calculate."""
        return self._evaluation.unsupported

    @property
    def any_uncalculated(self) -> bool:
        return any(self._evaluation.value(*spot) is UNCALCULATED for spot in self.unsupported)

    def _rulebook(self) -> Rulebook | None:
        try:
            return read_rulebook(cast(Host, _RulesReader(self._host, self._layout, self._changes)))
        except WorkbookError:
            return None

    def _rules_changed(self) -> bool:
        """House rules are not arguments, so a program without our functions never notices an edit to them."""
        if any(sheet.lower() in _RULE_SHEETS for sheet in self._changes.sheets):
            return True
        witness = Evaluation(self._layout, self._changes, self._calls, lambda: False)
        return any(map(witness.shows_other_rules, filter(self._layout.may_have_formulas, self.sheets())))

    def sheets(self) -> list[str]:
        return self._host.sheets()

    def tables(self, sheet: str) -> list[TableArea]:
        return self._host.tables(sheet)

    def last_row(self, sheet: str) -> int:
        return max([self._host.last_row(sheet), *(area.bottom for area in self._layout.arrays(sheet))])

    def read(self, sheet: str, first: int = 1, last: int | None = None) -> Grid:
        grid = list(self._host.read(sheet, first, last))
        for (row, column), value in self.changed_results(sheet, first, grid, last).items():
            grid += [[]] * (row - first + 1 - len(grid))
            cells = grid[row - first]
            cells = grid[row - first] = cells + [None] * (column - len(cells))
            old = cells[column - 1]
            cells[column - 1] = Formula(old.text, value) if isinstance(old, Formula) else value
        return grid

    def changed_results(
        self, sheet: str, first: int, stored: Grid, last: int | None = None
    ) -> dict[tuple[int, int], Value]:
        """The results that differ from those in `stored`, which is the sheet from row `first`."""
        evaluation, page = self._evaluation, self._evaluation.pages[sheet]
        changed = {}
        for row, cells in enumerate(stored, first):
            if Formula in map(type, cells):
                for column, cell in enumerate(cells, 1):
                    if isinstance(cell, Formula):
                        value = evaluation.result(page, row, column, cell)
                        if value is not cell.value:
                            changed[row, column] = value
        for row, column in page.filled_from:
            if first <= row <= (last or row):
                value = evaluation.value(sheet, row, column)
                if value is not value_of(page.stored(row, column)):
                    changed[row, column] = value
        return changed

    def is_disturbed(self, formula: str) -> bool:
        """Whether the cells that a formula outside any sheet refers to, such as a chart's, have changed."""
        return self._evaluation.is_disturbed(precedents_of(self._layout, "", formula, 1, 1), 1)


class _RulesReader(Calculator):
    """Reads the house rules, so it cannot call the functions that depend on them."""

    def _rulebook(self) -> None:
        return None
