"""The current result of each formula, worked out when it is first needed.

A stored result is not trusted: it may come from a program that lacks Warledger's functions, or that never
calculates. So a formula is calculated if it can be. One that cannot keeps its stored result for as long
as nothing that it depends on has changed.
"""

import math
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TypeAlias, cast

from warledger.calculator.calls import Calls
from warledger.calculator.changes import Changes
from warledger.calculator.compiler import Compiler, Step, unsupported
from warledger.calculator.layout import Layout
from warledger.calculator.operands import Budget, Operand, Range, Rows, ShownError, UnsupportedError, finished
from warledger.calculator.page import Page, PerColumn, places
from warledger.calculator.precedents import Precedents, precedents_of
from warledger.calculator.references import LAST_COLUMN, LAST_ROW
from warledger.calculator.syntax import parse
from warledger.cells import UNCALCULATED, Area, Cell, CellError, Formula, Value, value_of
from warledger.functions import FUNCTIONS
from warledger.memo import Memo

Spot: TypeAlias = tuple[str, int, int]

_DEEPEST = 16


class _TooDeepError(Exception):
    """Unwinds Python's stack, so that a chain of formulas may be of any length."""


def same(result: Value, stored: Value) -> bool:
    """Some programs store only 15 digits."""
    if isinstance(result, bool) or isinstance(stored, bool):
        return result is stored
    if isinstance(result, (int, float)) and isinstance(stored, (int, float)):
        return math.isclose(result, stored, rel_tol=1e-14)
    return result == stored


class Evaluation:
    def __init__(
        self, layout: Layout, changes: Changes, calls: Calls, rules_changed: Callable[[], bool]
    ) -> None:
        self.layout, self._changes = layout, changes
        self.call, self._rules_changed = calls.call, rules_changed
        self.pages = Memo(partial(Page, layout))
        self.causes: dict[Spot, str] = {}
        self.unsupported: set[Spot] = set()
        self._steps: Memo[str, PerColumn[Step]] = Memo(lambda sheet: PerColumn(partial(self._compile, sheet)))
        self._precedents: Memo[str, PerColumn[Precedents]] = Memo(
            lambda sheet: PerColumn(partial(precedents_of, layout, sheet))
        )
        self._blocks: dict[tuple[str, Area], Range] = {}
        self._changed_areas: dict[tuple[str, Area], bool] = {}
        self._budget = Budget()
        self._begun: dict[Spot, Formula] = {}
        self._circular: set[Spot] = set()
        self._depth = 0

    def value(self, sheet: str, row: int, column: int) -> Value:
        page = self.pages[sheet]
        cell = page.stored(row, column)
        if isinstance(cell, Formula):
            return self.result(page, row, column, cell)
        if page.filled_from and (origin := page.filled_from.get((row, column))):
            if origin != (row, column):
                self.value(sheet, *origin)
            return page.results.get((row, column), cell)
        return cell

    def result(self, page: Page, row: int, column: int, formula: Formula) -> Value:
        if (row, column) in page.results:
            return page.results[row, column]
        spot = page.sheet, row, column
        if spot in self._begun:
            begun = list(self._begun)
            self._circular.update(begun[begun.index(spot) :])
            raise UnsupportedError
        self._begun[spot] = formula
        if self._depth >= _DEEPEST:
            raise _TooDeepError
        if self._depth:
            self._finish(spot)
        while not self._depth and self._begun:
            try:
                self._finish(next(reversed(self._begun)))
            except _TooDeepError:
                continue
        return page.results[row, column]

    def _finish(self, spot: Spot) -> None:
        sheet, row, column = spot
        page, formula = self.pages[sheet], self._begun[spot]
        area = page.arrays.get((row, column))
        self._depth += 1
        try:
            try:
                result = self._calculate(spot, formula)
                if area:
                    self._fill(page, area, result)
                else:
                    page.results[row, column] = _settled(_corner(result), formula)
            except (UnsupportedError, RecursionError):
                self.unsupported.add(spot)
                stale = formula.value is UNCALCULATED or self._is_stale(spot, formula)
                for place in places(area) if area else [(row, column)]:
                    page.results[place] = UNCALCULATED if stale else value_of(page.stored(*place))
        finally:
            self._depth -= 1
        del self._begun[spot]

    def _calculate(self, spot: Spot, formula: Formula) -> Operand:
        sheet, row, column = spot
        try:
            result = self._steps[sheet].get(formula.text, row, column)(row)
        except ShownError as error:
            result = CellError(error.code)
            if error.cause:
                self.causes[spot] = error.cause
        if spot in self._circular:
            raise UnsupportedError
        return result

    def _compile(self, sheet: str, formula: str, row: int, column: int) -> Step:
        try:
            return Compiler(self, sheet, row, column).formula(parse(formula))
        except (UnsupportedError, RecursionError):
            return unsupported

    def _fill(self, page: Page, area: Area, result: Operand) -> None:
        cells = list(places(area))
        width = area.right - area.left + 1
        if not isinstance(result, Range) or result.width != width or len(result.values) != len(cells):
            raise UnsupportedError
        settled = [
            _settled(value, page.stored(*place)) for place, value in zip(cells, result.values, strict=True)
        ]
        page.results.update(zip(cells, settled, strict=True))

    def block(self, sheet: str, area: Area) -> Range:
        if (sheet, area) not in self._blocks:
            height, width = area.bottom - area.top + 1, area.right - area.left + 1
            self._blocks[sheet, area] = Range(height, width, partial(self._fetch, sheet, area), self._budget)
        return self._blocks[sheet, area]

    def _fetch(self, sheet: str, area: Area, down: range, across: range) -> Rows:
        rows = range(area.top + down.start, min(area.top + down.stop, self.pages[sheet].height + 1))
        columns = range(area.left + across.start, area.left + across.stop)
        if len(rows) * len(columns) > 1:
            self._budget.spend(len(rows) * len(columns))
        page = self.pages[sheet]
        by_column = [page.column(column, rows) for column in columns]
        for column, cells in zip(columns, by_column, strict=True):
            if page.filled_from or Formula in map(type, cells):
                cells[:] = [self.value(sheet, row, column) for row in rows]
        return cast(Rows, list(map(list, zip(*by_column, strict=True))))

    def has_subtotals(self, sheet: str, area: Area) -> bool:
        page = self.pages[sheet]
        cells = (page.stored(*place) for place in page.calculated(area))
        return any(isinstance(cell, Formula) and "SUBTOTAL(" in cell.text.upper() for cell in cells)

    def _is_stale(self, spot: Spot, formula: Formula) -> bool:
        sheet, row, column = spot
        return self.is_disturbed(self._precedents[sheet].get(formula.text, row, column), row)

    def shows_other_rules(self, sheet: str) -> bool:
        """Whether a call of Warledger's functions has a wrong stored result, though its arguments stand."""
        page = self.pages[sheet]
        for row, column in page.calculated(Area(1, 1, LAST_ROW, LAST_COLUMN)):
            cell = page.stored(row, column)
            if isinstance(cell, Formula) and cell.value is not UNCALCULATED:
                precedents = self._precedents[sheet].get(cell.text, row, column)
                ours = not precedents.functions.isdisjoint(FUNCTIONS)
                if (
                    ours
                    and not same(self.value(sheet, row, column), cell.value)
                    and not self._is_stale((sheet, row, column), cell)
                ):
                    return True
        return False

    def is_disturbed(self, precedents: Precedents, row: int) -> bool:
        """Whether anything that a formula depends on differs from when its result was stored."""
        changes = self._changes
        if changes and not precedents.complete:
            return True
        if not precedents.functions.isdisjoint(FUNCTIONS) and self._rules_changed():
            return True
        if changes.moved_rows and precedents.functions & {"ROW", "ROWS"}:
            return True
        areas = [(target.sheet, target.at(row)) for target in precedents.targets]
        resized = any(target.table in changes.tables for target in precedents.targets)
        if resized or any(changes.touch(*area) for area in areas):
            return True
        try:
            return any(self._results_changed(*area) for area in areas)
        except UnsupportedError:
            return bool(changes)

    def _results_changed(self, sheet: str, area: Area) -> bool:
        if (sheet, area) not in self._changed_areas:
            page = self.pages[sheet]
            if area.top < area.bottom:
                self._budget.spend(max(min(area.bottom, page.height) - area.top, 0))
            pairs = ((self.value(sheet, *at), value_of(page.stored(*at))) for at in page.calculated(area))
            self._changed_areas[sheet, area] = any(
                new is UNCALCULATED or not same(new, old) for new, old in pairs
            )
        return self._changed_areas[sheet, area]


def _corner(result: Operand) -> Value:
    """What a lone cell shows of several results."""
    return result.values[0] if isinstance(result, Range) else result


def _settled(result: Value, stored: Cell) -> Value:
    old, new = value_of(stored), finished(result)
    if isinstance(old, datetime) and isinstance(new, int | float):
        raise UnsupportedError
    return old if same(new, old) else new
