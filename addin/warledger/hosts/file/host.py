"""A workbook file's contents as a host, in which no formula's result is stale."""

from collections.abc import Sequence
from typing import IO

from warledger.calculator.changes import Changes
from warledger.calculator.layout import Layout, Readable
from warledger.calculator.results import Calculator
from warledger.cells import Area, Grid, address
from warledger.hosts import SheetEdit, TableArea
from warledger.hosts.file.editing import apply_edit
from warledger.hosts.file.package import Package, reporting_damage
from warledger.hosts.file.results import (
    calculate_on_opening,
    clear_chart_caches,
    stale_results,
    store_results,
)
from warledger.hosts.file.stored import StoredBook


class _FileLayout(Layout):
    def __init__(self, book: StoredBook) -> None:
        with reporting_damage(book.package.name):
            super().__init__(book, book.names())
        self._book = book

    def arrays(self, sheet: str) -> list[Area]:
        with reporting_damage(self._book.package.name):
            return self._book.sheet(sheet).arrays

    def may_have_formulas(self, sheet: str) -> bool:
        return self._book.sheet(sheet).has_formulas

    def hides_rows(self, sheet: str) -> bool:
        return self._book.sheet(sheet).hides_rows


class FileHost:
    def __init__(self, name: str, content: bytes) -> None:
        self._name = name
        self._changes = Changes()
        self._calculator: Calculator | None = None
        with reporting_damage(name):
            self._book = StoredBook(Package(name, content))

    @property
    def edited(self) -> bool:
        return bool(self._book.package.replaced)

    @property
    def calculator(self) -> Calculator:
        if self._calculator is None:
            self._calculator = Calculator(self._book, _FileLayout(self._book), self._changes)
        return self._calculator

    def sheets(self) -> list[str]:
        return self._book.sheets()

    def tables(self, sheet: str) -> list[TableArea]:
        return self._book.tables(sheet)

    def last_row(self, sheet: str) -> int:
        return self._reader(sheet).last_row(sheet)

    def read(self, sheet: str, first: int = 1, last: int | None = None) -> Grid:
        return self._reader(sheet).read(sheet, first, last)

    def _reader(self, sheet: str) -> Readable:
        return self.calculator if self._book.sheet(sheet).has_formulas else self._book

    def write(self, edits: Sequence[SheetEdit]) -> None:
        self._calculator = None
        with reporting_damage(self._name), self._book.all_or_nothing():
            tables = [self._book.tables(edit.sheet) for edit in edits]
            changed = [apply_edit(self._book, edit) for edit in edits]
        for edit, before, cells in zip(edits, tables, changed, strict=True):
            if edit.insert:
                self._changes.insert_rows(edit.sheet, edit.insert)
            if edit.table and edit.table not in before:
                self._changes.tables.add(edit.table.name)
            self._changes.add_cells(edit.sheet, cells)

    def recalculate(self) -> list[str]:
        """Stores the result of every formula. Returns the cells that only a spreadsheet can calculate."""
        unsupported = self.calculator.unsupported
        self._store_results(self.sheets())
        return [address(*spot) for spot in sorted(unsupported)]

    def save(self, file: IO[bytes]) -> None:
        if self._changes:
            self._store_results(list(self._changes.sheets))
        self._book.package.save(file)

    def _store_results(self, ours: list[str]) -> None:
        results = stale_results(self._book, self.calculator, ours)
        with reporting_damage(self._name):
            clear_chart_caches(self._book, self.calculator)
            store_results(self._book, results)
            if self.calculator.any_uncalculated:
                calculate_on_opening(self._book)
        self._changes, self._calculator = Changes(), None
