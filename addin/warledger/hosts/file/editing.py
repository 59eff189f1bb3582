"""Applies one sheet's edit to a stored workbook."""

from collections.abc import Collection

from warledger.calculator.references import LAST_COLUMN, area_of, area_text
from warledger.cells import Area, address, value_of
from warledger.errors import HostError
from warledger.hosts import SheetEdit, TableArea
from warledger.hosts.file.extents import cover, follow_rows, name_columns, resize_table
from warledger.hosts.file.insertion import insert_rows
from warledger.hosts.file.markup import MAIN, escaped
from warledger.hosts.file.patch import Patch, patched_grid, unshared
from warledger.hosts.file.sheet import Sheet
from warledger.hosts.file.stored import StoredBook


def apply_edit(book: StoredBook, edit: SheetEdit) -> Collection[tuple[int, int]]:
    """Returns the cells whose contents changed."""
    old = _table(book, edit.sheet, edit.table.name)[1].area if edit.table else None
    if edit.insert:
        insert_rows(book, edit.sheet, edit.insert)
        _drop_calculation_order(book)
    changed = _write_cells(book, edit) if edit.cells or (edit.growth and edit.growth.rows) else ()
    if edit.table:
        with book.package.editing(_table(book, edit.sheet, edit.table.name)[0]) as table:
            resize_table(table, edit.table)
    _match_headers(book, edit, changed, old)
    with book.editing_frame(edit.sheet) as frame:
        if edit.table and old:
            follow_rows(frame, old, edit.table.area.bottom)
        elif edit.growth and edit.growth.rows:
            above = edit.growth.rows.start - 1
            follow_rows(frame, Area(above, 1, above, LAST_COLUMN), edit.growth.rows[-1])
        if changed:
            cover(frame, changed)
    if (edit.table or edit.growth) and (buttons := frame.find(f"{MAIN}autoFilter[@ref]")) is not None:
        book.set_filter_name(edit.sheet, area_of(buttons.get("ref", "")))
    return changed


def _table(book: StoredBook, sheet: str, name: str) -> tuple[str, TableArea]:
    for part, table in book.table_parts(sheet).items():
        if table.name == name:
            return part, table
    raise HostError(f'{sheet} has no table called "{name}".')


def _write_cells(book: StoredBook, edit: SheetEdit) -> Collection[tuple[int, int]]:
    old = book.sheet(edit.sheet)
    sharing = old.has_formulas and any(origin[:2] in edit.cells for origin in old.shared.values())
    places = sorted(edit.cells)
    rows = [row for row, _ in places[:1] + places[-1:]] + list(edit.growth.rows if edit.growth else ())
    patch = Patch(unshared(old) if sharing else old, min(rows), max(rows))
    if edit.growth:
        area = edit.table.area if edit.table else Area(1, 1, 1, LAST_COLUMN)
        patch.grow(edit.growth, range(area.left, area.right + 1))
    for place in places:
        patch.set(place, edit.cells[place])
    if not patch.changed and not edit.growth:
        return ()
    _check_arrays(old, patch.changed)
    new = patch.apply()
    new.check_size()
    if old.grid is not None:
        new.grid = patched_grid(old.grid, patch.changed, new.last_row)
    book.replace(new)
    if patch.formulas_changed:
        _drop_calculation_order(book)
    return list(patch.changed)


def _check_arrays(sheet: Sheet, cells: Collection[tuple[int, int]]) -> None:
    for area in sheet.arrays:
        for row, column in cells:
            if area.top <= row <= area.bottom and area.left <= column <= area.right:
                raise HostError(
                    f"{address(sheet.name, row, column)} has to change, but the array formula in "
                    f"{area_text(area)} fills it. Give each of those cells its own value or formula."
                )


def _match_headers(
    book: StoredBook, edit: SheetEdit, changed: Collection[tuple[int, int]], old: Area | None
) -> None:
    for part, (name, area, _) in book.table_parts(edit.sheet).items():
        columns = range(area.left, area.right + 1)
        widened = edit.table and old and edit.table.name == name and (old.left, old.right) != area[1::2]
        if not widened and not any(row == area.top and column in columns for row, column in changed):
            continue
        cells = [cell for row in book.read(edit.sheet, area.top, area.top) for cell in row]
        headers = [value_of(cell) for cell in cells[area.left - 1 : area.right]]
        texts = [escaped(header).replace("\n", "_x000a_") for header in headers if isinstance(header, str)]
        with book.package.editing(part) as table:
            if table.get("headerRowCount") == "0":
                continue
            if len({text.lower() for text in texts}) < len(columns):
                raise HostError(
                    f"{address(edit.sheet, *area[:2])}: each column of a table needs its own heading."
                )
            name_columns(table, texts)


def _drop_calculation_order(book: StoredBook) -> None:
    """Excel takes a listed cell with no formula for damage, and rebuilds the list if there is none."""
    for link in book.package.links(book.part, "calcChain"):
        book.package.drop(book.part, link)
