"""Reading the Start sheet, whose labels the GM may have moved."""

from dataclasses import dataclass
from typing import Any

from warledger.cells import Cell, Grid, cell_at, value_of
from warledger.errors import Problem, WorkbookError
from warledger.hosts import Host
from warledger.schema.start import FORMAT_VERSION, LABELS, START_SHEET, VERSION, Label
from warledger.values import is_blank, read
from warledger.workbook.sheet import required_sheet
from warledger_rules.names import fold

START_ROWS = 200


@dataclass
class Start:
    name: str
    grid: Grid
    places: dict[Label, tuple[int, int]]
    """The row and column of each label's value."""

    def cell(self, row: int, column: int) -> Cell:
        return cell_at(self.grid, row, column)

    def value(self, label: Label) -> Any:
        if label not in self.places:
            cause = f'the label "{label.text}" is missing. Type it again, with its value to the right.'
            raise WorkbookError([Problem(self.name, 0, 0, cause)])
        typed = value_of(self.cell(*self.places[label]))
        try:
            if is_blank(typed):
                raise ValueError(f"{label.text} is blank. Fill it in.")
            return read(label.kind, typed, None)
        except ValueError as error:
            raise WorkbookError([Problem(self.name, *self.places[label], str(error))]) from None


def find_start(host: Host) -> Start:
    name = required_sheet(host, START_SHEET)
    grid = host.read(name, 1, START_ROWS)
    labels = {fold(label.text): label for label in LABELS}
    places: dict[Label, tuple[int, int]] = {}
    for row, line in enumerate(grid, 1):
        for column, cell in enumerate(line, 1):
            if isinstance(cell, str) and (label := labels.get(fold(cell).rstrip(":"))):
                places.setdefault(label, (row, column + 1))
    return Start(name, grid, places)


def read_start(host: Host) -> Start:
    """The Start sheet of a workbook whose format this release knows."""
    start = find_start(host)
    if (version := start.value(VERSION)) > FORMAT_VERSION:
        cause = (
            f"this workbook has format version {version}, and this Warledger knows only up to "
            f"{FORMAT_VERSION}. Install a newer Warledger."
        )
        raise WorkbookError([Problem(start.name, *start.places[VERSION], cause)])
    return start
