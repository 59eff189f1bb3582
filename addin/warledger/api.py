"""A campaign for scripts: its tables as pandas DataFrames, and months played in memory."""

import io
import os
from pathlib import Path
from typing import Any

import pandas

from warledger import actions
from warledger.cells import CellError, value_of
from warledger.errors import Problem, require_none
from warledger.hosts.file import FileHost
from warledger.hosts.file.disk import locked, read_file, replace_file
from warledger.limits import MOST_MONTHS
from warledger.schema import used_in
from warledger.schema.campaign import TABLES
from warledger.schema.declaration import Column, Table
from warledger.schema.history import HISTORIES
from warledger.schema.rulebook import CATALOGUES
from warledger.schema.start import DATE
from warledger.values import Number, YesNo, text_of
from warledger.workbook.reading import read_workbook
from warledger.workbook.records import read_records
from warledger.workbook.sheet import Sheet, find
from warledger.workbook.start import read_start
from warledger_rules.names import Catalogue


class CampaignFile:
    """A copy of a workbook in memory. The file itself is changed by `save` alone."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(os.path.realpath(path))
        self._on_disk = read_file(self.path)
        self._host = FileHost(self.path.name, self._on_disk)
        self._known = read_workbook(self._host).known
        tables = used_in(self._known.book.game, (*TABLES, *HISTORIES, *CATALOGUES))
        self._tables = Catalogue("table", {table.sheet: table for table in tables})

    @property
    def game(self) -> str:
        return str(self._known.book.game)

    @property
    def date(self) -> str:
        """The coming month, such as `March 1203`."""
        return str(read_start(self._host).value(DATE))

    @property
    def tables(self) -> list[str]:
        return list(self._tables)

    def table(self, name: str) -> pandas.DataFrame:
        """A sheet's table under its own headers, the GM's included. Changing the frame changes nothing."""
        problems: list[Problem] = []
        sheet = find(self._host, self._tables.find(name), self._known, problems)
        records = read_records(sheet, self._known, problems)
        require_none(problems)
        ours = {at: column for column, at in sheet.columns.items()}
        series = [
            _ours(sheet.table, ours[at], records) if at in ours else _as_shown(sheet, at) for at in sheet.span
        ]
        return pandas.DataFrame({each.name: each for each in series if each.name})

    def problems(self) -> list[str]:
        """What Check would say. A campaign that has loaded has nothing worse than warnings."""
        return [str(problem) for problem in actions.validate(self._host)]

    def advance(self, months: int = 1) -> list[str]:
        """Plays that many months in memory, and returns their summaries."""
        if not 1 <= months <= MOST_MONTHS:
            raise ValueError(f"months must be from 1 to {MOST_MONTHS:,}.")
        try:
            return [line for _ in range(months) for line in actions.advance(self._host).summary]
        finally:
            self._known = read_workbook(self._host).known

    def save(self) -> None:
        """Writes the months played to the file, unless it is open or has changed since it was loaded."""
        if self._host.edited:
            saved = io.BytesIO()
            self._host.save(saved)
            with locked(self.path):
                replace_file(self.path, self._on_disk, lambda file: file.writelines([saved.getvalue()]))
            self._on_disk = saved.getvalue()
            self._host = FileHost(self.path.name, self._on_disk)

    def __repr__(self) -> str:
        return f"<{self.game} campaign {self.path.name}, {self.date}>"


def _ours(table: Table, column: Column, records: list[Any]) -> "pandas.Series[Any]":
    """As the month reads it: `1,200 gp` is 1200, and a blank is whatever it stands for."""
    values = [getattr(record, column.field) for record in records]
    if isinstance(column.kind, Number):
        values = [None if each == "" else each for each in values]
        whole = "int64" if table.defaults.get(column.field) is not None else "Int64"
        return pandas.Series(values, name=column.header, dtype=whole if column.kind.whole else "float64")
    if isinstance(column.kind, YesNo):
        return pandas.Series(values, name=column.header, dtype=bool)
    return pandas.Series(
        [text_of(table.cell(column, each)) for each in values], name=column.header, dtype=str
    )


def _as_shown(sheet: Sheet, at: int) -> "pandas.Series[Any]":
    values = (value_of(sheet.cell(row, at)) for row in sheet.rows)
    header = text_of(value_of(sheet.cell(sheet.header, at)))
    return pandas.Series([None if isinstance(each, CellError) else each for each in values], name=header)
