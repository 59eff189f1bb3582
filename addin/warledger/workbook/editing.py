"""Adding rows to a table and clearing them, without disturbing what the GM keeps around it."""

from collections.abc import Iterable, Mapping, Sequence

from warledger.cells import Cell, Formula, value_of
from warledger.hosts import Growth, SheetEdit, TableArea
from warledger.schema.declaration import Column
from warledger.values import is_blank
from warledger.workbook.sheet import Sheet


def append_rows(
    sheet: Sheet, edit: SheetEdit, lines: Sequence[Mapping[Column, Cell]], cleared: Iterable[int] = ()
) -> range:
    """Put the lines below the last row in use, and say where they went."""
    first = _last_in_use(sheet, cleared) + 1
    rows = range(first, first + len(lines))
    for row, line in zip(rows, lines, strict=True):
        edit.cells.update({(row, sheet.columns[c]): cell for c, cell in line.items() if cell is not None})
    if not rows:
        return rows
    beyond = range(sheet.bottom + 1, rows.stop)
    if beyond and _in_the_way(sheet, beyond):
        edit.insert = beyond
    if sheet.bottom > sheet.header:
        pattern = max(first - 1, sheet.header + 1)
        ours = set(sheet.columns.values())
        fill = tuple(
            at for at in sheet.span if at not in ours and isinstance(sheet.cell(pattern, at), Formula)
        )
        if new := range(pattern + 1, rows.stop):
            edit.growth = Growth(new, pattern, fill)
    _resize(sheet, edit, max(edit.table.area.bottom if edit.table else sheet.bottom, rows[-1]))
    return rows


def clear_rows(sheet: Sheet, edit: SheetEdit, rows: Sequence[int]) -> None:
    """Empty the rows, and shrink the table if they were its last. Its first row keeps its formulas."""
    for row in rows:
        for at in sheet.span:
            cell = sheet.cell(row, at)
            is_pattern = row == sheet.header + 1 and at not in sheet.columns.values()
            if cell is not None and not (is_pattern and isinstance(cell, Formula)):
                edit.cells[row, at] = None
    if rows and max(rows) == sheet.bottom and not (sheet.declared and sheet.declared.totals):
        kept = _last_in_use(sheet, rows)
        _resize(sheet, edit, max(kept, sheet.header + 1))


def replace_rows(sheet: Sheet, lines: Sequence[Mapping[Column, Cell]]) -> SheetEdit:
    """An edit after which the table holds these lines alone."""
    edit = SheetEdit(sheet.name)
    clear_rows(sheet, edit, sheet.rows)
    append_rows(sheet, edit, lines, cleared=sheet.rows)
    return edit


def own_cells(sheet: Sheet, row: int) -> list[int]:
    """The columns of the row in which the GM has typed something of their own."""
    ours = sheet.columns.values()
    typed = ((at, sheet.cell(row, at)) for at in sheet.span if at not in ours)
    return [at for at, cell in typed if not isinstance(cell, Formula) and not is_blank(cell)]


def _last_in_use(sheet: Sheet, cleared: Iterable[int]) -> int:
    gone = set(cleared)
    for row in range(sheet.bottom, max(sheet.header, sheet.first - 1), -1):
        stored = (sheet.cell(row, at) for at in sheet.columns.values())
        in_use = any(isinstance(c, Formula) or not is_blank(value_of(c)) for c in stored) or own_cells(
            sheet, row
        )
        if in_use and row not in gone:
            return row
    return max(sheet.header, sheet.first - 1)


def _in_the_way(sheet: Sheet, rows: range) -> bool:
    """Whether a totals row or a note lies in these rows, or so close that it would touch the table."""
    if sheet.declared and sheet.declared.totals:
        return True
    seen = range(rows.start, min(rows.stop + 1, sheet.first + len(sheet.grid)))
    return any(sheet.cell(row, at) is not None for row in seen for at in sheet.span)


def _resize(sheet: Sheet, edit: SheetEdit, bottom: int) -> None:
    declared = sheet.declared
    if declared:
        resized = TableArea(declared.name, declared.area._replace(bottom=bottom), declared.totals)
        edit.table = None if resized == declared else resized
