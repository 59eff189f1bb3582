"""One sheet as the calculator sees it: its stored cells, and what has been worked out so far."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Generic, TypeVar

from warledger.calculator.layout import Layout
from warledger.calculator.references import shape
from warledger.cells import Area, Cell, Formula, Grid, Value

T = TypeVar("T")


class PerColumn(Generic[T]):
    """Makes something of a formula once for all its copies down a column."""

    def __init__(self, make: Callable[[str, int, int], T]) -> None:
        self._make = make
        self._made: dict[tuple[int, str], T] = {}

    def get(self, formula: str, row: int, column: int) -> T:
        # A formula with no relative rows is its own shape, and is found at once.
        key = column, formula
        if key not in self._made and (key := (column, shape(formula, row))) not in self._made:
            self._made[key] = self._make(formula, row, column)
        return self._made[key]


class Page:
    def __init__(self, layout: Layout, sheet: str) -> None:
        self._layout, self.sheet = layout, sheet
        self.results: dict[tuple[int, int], Value] = {}
        self.arrays = {area[:2]: area for area in layout.arrays(sheet)}
        """By the place of its formula, the area that an array formula fills."""
        self.filled_from = {place: area[:2] for area in self.arrays.values() for place in places(area)}

    @cached_property
    def grid(self) -> Grid:
        return self._layout.host.read(self.sheet)

    @cached_property
    def height(self) -> int:
        return max([len(self.grid), *(area.bottom for area in self.arrays.values())])

    def stored(self, row: int, column: int) -> Cell:
        try:
            return self.grid[row - 1][column - 1]
        except IndexError:
            return None

    def column(self, column: int, rows: range) -> list[Cell]:
        lines = self.grid[rows.start - 1 : rows.stop - 1]
        return [line[column - 1] if column <= len(line) else None for line in lines]

    def calculated(self, area: Area) -> Iterator[tuple[int, int]]:
        """The places in `area` that show the result of a formula."""
        for row, cells in enumerate(self.grid[area.top - 1 : area.bottom], area.top):
            for column, cell in enumerate(cells[area.left - 1 : area.right], area.left):
                if isinstance(cell, Formula):
                    yield row, column
        for top, left, bottom, right in self.arrays.values():
            yield from places(
                Area(
                    max(top, area.top), max(left, area.left), min(bottom, area.bottom), min(right, area.right)
                )
            )


def places(area: Area) -> Iterator[tuple[int, int]]:
    for row in range(area.top, area.bottom + 1):
        for column in range(area.left, area.right + 1):
            yield row, column
