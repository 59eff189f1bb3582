"""Scattered cells as few rectangles, because each write costs LibreOffice far more than each cell."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from warledger.cells import Area, Cell, Grid

Spot = tuple[int, int]
LONGEST_GAP = 200


def gaps(spots: Iterable[Spot], rows: Grid, first: int) -> Iterator[tuple[Spot, Cell]]:
    """The cells between those of a column, where all are blanks or numbers, which rewriting cannot harm.

    `rows` is the sheet from row `first` on.
    """
    for (column, upper), (next_column, lower) in pairwise(sorted((column, row) for row, column in spots)):
        if column == next_column and 1 < lower - upper <= LONGEST_GAP:
            lines = (rows[row - first] if row - first < len(rows) else [] for row in range(upper + 1, lower))
            between = [line[column - 1] if column <= len(line) else None for line in lines]
            if all(cell is None or type(cell) in (int, float) for cell in between):
                yield from (((row, column), cell) for row, cell in enumerate(between, upper + 1))


def blocks(cells: Mapping[Spot, float | str]) -> list[tuple[Area, list[list[float | str]]]]:
    """Runs down each column, joined where neighbours span the same rows."""
    runs: list[list[int]] = []
    for column, row in sorted((column, row) for row, column in cells):
        if runs and runs[-1][1:] == [row - 1, column]:
            runs[-1][1] = row
        else:
            runs.append([row, row, column])
    areas: list[Area] = []
    for top, bottom, column in sorted(runs):
        joins = areas and (areas[-1].top, areas[-1].bottom, areas[-1].right) == (top, bottom, column - 1)
        areas.append(Area(top, areas.pop().left if joins else column, bottom, column))
    return [(area, _contents(cells, area)) for area in areas]


def _contents(cells: Mapping[Spot, float | str], area: Area) -> list[list[float | str]]:
    columns = range(area.left, area.right + 1)
    return [[cells[row, column] for column in columns] for row in range(area.top, area.bottom + 1)]
