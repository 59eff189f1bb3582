"""A workbook file's contents as a host."""

from collections.abc import Sequence
from typing import IO

from warledger.cells import Grid
from warledger.hosts import SheetEdit, TableArea
from warledger.hosts.file.editing import apply_edit
from warledger.hosts.file.package import Package, reporting_damage
from warledger.hosts.file.stored import StoredBook


class FileHost:
    def __init__(self, name: str, content: bytes) -> None:
        self._name = name
        with reporting_damage(name):
            self._book = StoredBook(Package(name, content))

    @property
    def edited(self) -> bool:
        return bool(self._book.package.replaced)

    def sheets(self) -> list[str]:
        return self._book.sheets()

    def tables(self, sheet: str) -> list[TableArea]:
        with reporting_damage(self._name):
            return self._book.tables(sheet)

    def last_row(self, sheet: str) -> int:
        with reporting_damage(self._name):
            return self._book.last_row(sheet)

    def read(self, sheet: str, first: int = 1, last: int | None = None) -> Grid:
        with reporting_damage(self._name):
            return self._book.read(sheet, first, last)

    def write(self, edits: Sequence[SheetEdit]) -> None:
        before = self._book.package.replaced.copy()
        try:
            with reporting_damage(self._name):
                for edit in edits:
                    apply_edit(self._book, edit)
        except BaseException:
            self._book.package.replaced = before
            self._book.forget()
            raise

    def save(self, file: IO[bytes]) -> None:
        self._book.package.save(file)
