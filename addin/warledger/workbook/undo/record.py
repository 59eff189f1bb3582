"""What is remembered of a month: the cells that it wrote, by the names of their rows."""

from collections.abc import Collection, Iterable
from typing import Any
from zlib import crc32

from warledger.cells import Value
from warledger.schema.declaration import Table
from warledger.workbook.writing import TableEdit, line_of


def row_id(table: Table, record: Any) -> str:
    """A row's name. Rows of Recruiting and Overrides have none, and go by their first two cells."""
    return " / ".join(str(getattr(record, each.field)) for each in table.stored[: 1 if table.names else 2])


def fingerprint(values: Iterable[Value]) -> int:
    """Of a line of history, which is too long to be kept twice."""
    texts = (f"{value:.10g}" if isinstance(value, int | float) else str(value or "") for value in values)
    return crc32("|".join(texts).encode(errors="replace"))


def table_record(edit: TableEdit, spent: Collection[int]) -> dict[str, Any]:
    """`rows` has [id, {header: [before, after]}, line] for old rows, and `added` has [id, line].

    An old row has its whole line only if the GM may well delete it: one that is closed, or whose `id()` is
    among the spent. Orders and open rows that outlast the month are noted too, to tell them from new ones.
    """
    table = edit.sheet.table

    def line(record: Any) -> dict[str, Value]:
        return {column.header: value for column, value in line_of(table, record).items() if value is not None}

    written: dict[int, dict[str, list[Any]]] = {}
    for record, column, before, after in edit.changes:
        written.setdefault(id(record), {})[column.header] = [before, after]
    rows = []
    for record in edit.kept:
        cells, closed = written.get(id(record), {}), getattr(record, "closed", False)
        for column in table.monthly:
            if waiting := getattr(record, column.field):
                cells.setdefault(column.header, [table.cell(column, waiting)] * 2)
        if cells or id(record) in spent or not (table.names or closed):
            whole = closed or id(record) in spent or not table.names
            rows.append([row_id(table, record), cells, line(record) if whole else {}])
    return {"rows": rows, "added": [[row_id(table, each), line(each)] for each in edit.added]}
