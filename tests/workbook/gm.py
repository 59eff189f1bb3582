"""A GM who edits a saved workbook, played by openpyxl. Saving so also drops every cached result."""

from contextlib import contextmanager
from functools import cache

import openpyxl
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.worksheet.table import TableColumn

from warledger import actions
from warledger.cells import value_of
from warledger.hosts.file import open_file
from warledger.template import sample, workbook_bytes
from warledger_rules.house import Game


@cache
def sample_bytes(game=Game.COMBINED):
    return workbook_bytes(sample(game), "libreoffice")


class Table:
    """A sheet's table, by header and by row name."""

    def __init__(self, book, name):
        self.sheet, self.table = book[name], book[name].tables[name]

    @property
    def bounds(self):
        return range_boundaries(self.table.ref)

    @property
    def rows(self):
        _, top, _, bottom = self.bounds
        return range(top + 1, bottom + 1)

    def column(self, header):
        left, top, right, _ = self.bounds
        return next(at for at in range(left, right + 1) if self.sheet.cell(top, at).value == header)

    def cell(self, header, index=0):
        """`index` counts data rows, or is the text in the row's first column."""
        if isinstance(index, str):
            index = [self.sheet.cell(row, self.bounds[0]).value for row in self.rows].index(index)
        return self.sheet.cell(self.rows[index], self.column(header))

    def cells(self, header):
        return [self.sheet.cell(row, self.column(header)) for row in self.rows]

    def retype(self, header, change):
        for cell in self.cells(header):
            if cell.value is not None:
                cell.value = change(cell.value)

    def resize(self, top=0, right=0, bottom=0):
        left, old_top, old_right, old_bottom = self.bounds
        corner = f"{get_column_letter(old_right + right)}{old_bottom + bottom}"
        self.table.ref = f"{get_column_letter(left)}{old_top + top}:{corner}"
        if self.table.autoFilter:
            self.table.autoFilter.ref = self.table.ref

    def rearrange(self, change):
        """Replace the data rows with what `change` makes of their list."""
        left, _, right, _ = self.bounds
        span, rows = range(left, right + 1), self.rows
        lines = list(change([[self.sheet.cell(row, at).value for at in span] for row in rows]))
        for row, line in enumerate(lines + [[]] * (len(rows) - len(lines)), rows[0]):
            for index, at in enumerate(span):
                self.sheet.cell(row, at).value = line[index] if line else None
        self.resize(bottom=len(lines) - len(rows))

    def add_row(self, **values):
        if any(cell.value for cell in self.cells(self.table.tableColumns[0].name)):
            self.resize(bottom=1)
        for header, value in values.items():
            self.cell(header.replace("_", " "), -1).value = value

    def add_column(self, header, values):
        self.resize(right=1)
        _, top, right, _ = self.bounds
        self.table.tableColumns.append(TableColumn(id=100 + right, name=header))
        for row, value in enumerate([header, *values], top):
            self.sheet.cell(row, right).value = value

    def rename_column(self, header, new):
        at = self.column(header)
        self.sheet.cell(self.bounds[1], at).value = self.table.tableColumns[at - self.bounds[0]].name = new

    def add_totals(self, header):
        below = self.bounds[3] + 1
        self.sheet.cell(below, self.bounds[0]).value = "Total"
        self.sheet.cell(below, self.column(header)).value = f"=SUBTOTAL(109,{self.table.name}[{header}])"
        self.table.ref = f"{self.table.ref.rstrip('0123456789')}{below}"
        self.table.totalsRowCount = 1

    def to_plain_range(self):
        del self.sheet.tables[self.table.name]


def start_cell(book, label):
    cell = next(cell for row in book["Start"].iter_rows() for cell in row if cell.value == label)
    return cell.offset(column=1)


@contextmanager
def editing(path):
    book = openpyxl.load_workbook(path)
    yield book
    book.save(path)


def advance(path, months=1):
    with open_file(path, write=True) as host:
        return [actions.advance(host) for _ in range(months)][-1]


def undo(path, months=1, **options):
    with open_file(path, write=True) as host:
        return [line for _ in range(months) for line in actions.undo(host, **options)]


def findings(path):
    with open_file(path) as host:
        return actions.validate(host)


def contents(path, show=value_of):
    """Every cell that holds anything, by sheet, row and column."""
    with open_file(path) as host:
        return {
            (sheet, row, column): show(cell)
            for sheet in host.sheets()
            for row, line in enumerate(host.read(sheet), 1)
            for column, cell in enumerate(line, 1)
            if cell not in (None, "")
        }
