"""Finding a table on its sheet, wherever the GM has moved it and whatever lies around it."""

import re
from dataclasses import dataclass, field

from warledger.cells import Cell, Formula, Grid, Value, cell_at, value_of
from warledger.errors import Problem, WorkbookError
from warledger.hosts import Host, TableArea
from warledger.schema.declaration import Column, Table
from warledger.schema.kinds import Known, Name
from warledger.values import Text, is_blank, read, text_of
from warledger_rules.names import fold

HEADER_ROWS = 30
"""How far down the headers of a plain range are looked for."""
TOTAL_WORD = re.compile(r"(grand |sub ?)?(totals?|sum):?")
TOTAL_FORMULA = re.compile(r"=\s*(SUM|SUBTOTAL|AGGREGATE|COUNTA?|AVERAGE)\(", re.IGNORECASE)


@dataclass
class Sheet:
    """A table as it lies on a sheet."""

    table: Table
    name: str
    header: int
    span: range
    """The columns of the table, the GM's own included."""
    columns: dict[Column, int]
    declared: TableArea | None
    first: int = 1
    """The row that `grid` begins with."""
    grid: Grid = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    """Those that hold a record."""
    bottom: int = 0
    """The table's last row, which may be blank."""
    strays: list[int] = field(default_factory=list)
    """Rows that look like records, but lie apart from the table."""

    def cell(self, row: int, column: int) -> Cell:
        return cell_at(self.grid, row - self.first + 1, column)

    def cells(self, column: Column) -> list[Cell]:
        """That column of every record."""
        if column not in self.columns:
            return [None] * len(self.rows)
        at, lines = self.columns[column] - 1, (self.grid[row - self.first] for row in self.rows)
        return [line[at] if at < len(line) else None for line in lines]

    def problem(self, row: int, column: Column, cause: str, warning: bool = False) -> Problem:
        return Problem(self.name, row, self.columns.get(column, self.span[0]), cause, warning)


def sheet_named(host: Host, name: str) -> str | None:
    sheets = host.sheets()
    return name if name in sheets else next((each for each in sheets if fold(each) == fold(name)), None)


def required_sheet(host: Host, name: str) -> str:
    if found := sheet_named(host, name):
        return found
    cause = "this sheet is missing. Give it its name back, or copy it from a new workbook."
    raise WorkbookError([Problem(name, 0, 0, cause)])


def find(host: Host, table: Table, known: Known, problems: list[Problem], tail: int = 0) -> Sheet:
    """The table, or with `tail` at least that many of its last rows.

    Missing and doubled columns are added to `problems`. A table that is not there raises WorkbookError.
    """
    name = required_sheet(host, table.sheet)
    tables = host.tables(name)
    reach = max([HEADER_ROWS, *(each.area.top for each in tables)])
    top = host.read(name, 1, reach) if tail else host.read(name)
    sheet = _by_headers(table, name, top[:reach], tables, problems)
    sheet.grid = top
    if tail:
        end = sheet.declared.area.bottom if sheet.declared else host.last_row(name)
        sheet.first = max(sheet.header, end - tail - HEADER_ROWS)
        sheet.grid = host.read(name, sheet.first)
    _find_rows(sheet, known)
    if len(sheet.rows) < tail and sheet.first > sheet.header:
        sheet.first, sheet.grid = 1, host.read(name)
        _find_rows(sheet, known)
    return sheet


def _key(header: Cell) -> str:
    return fold(text_of(value_of(header))).replace(" ", "")


def _by_headers(
    table: Table, name: str, top: Grid, tables: list[TableArea], problems: list[Problem]
) -> Sheet:
    wanted = {_key(column.header): column for column in table.stored}
    keys = [[_key(cell) for cell in line] for line in top]
    places: list[tuple[int, range, TableArea | None]] = [
        (each.area.top, range(each.area.left, each.area.right + 1), each)
        for each in tables
        if each.area.top <= len(keys)
    ]
    for row, line in enumerate(keys, 1):
        pattern = "".join("x" if key else " " for key in line)
        places += [(row, range(run.start() + 1, run.end() + 1), None) for run in re.finditer("x+", pattern)]

    def matches(place: tuple[int, range, TableArea | None]) -> int:
        return len(wanted.keys() & keys[place[0] - 1][place[1].start - 1 : place[1].stop - 1])

    best = max(places, key=matches, default=None)
    if best is None or matches(best) < 2:
        headers = ", ".join(column.header for column in table.stored[:3])
        cause = f"no header row ({headers} ...) is in the first {HEADER_ROWS} rows. Put it back."
        raise WorkbookError([Problem(name, 0, 0, cause)])
    header, span, declared = next((p for p in places if p[2] and p[0] == best[0] and matches(p) > 1), best)
    columns: dict[Column, int] = {}
    # The rest of the row comes second: a blank column may split a plain range in two.
    for at, key in sorted(enumerate(keys[header - 1], 1), key=lambda pair: pair[0] not in span):
        if key in wanted and wanted[key] not in columns and (at in span or not declared):
            columns[wanted[key]] = at
        elif key in wanted and at in span:
            problems.append(
                Problem(name, header, at, f'two columns are called "{wanted[key].header}". Rename one.')
            )
    for column in table.stored:
        if column not in columns:
            cause = (
                f'the column "{column.header}" is missing. Give it its header back, or add it to the table.'
            )
            problems.append(Problem(name, header, span[0], cause))
    span = range(min(span[0], *columns.values()), max(span[-1], *columns.values()) + 1)
    return Sheet(table, name, header, span, columns, declared)


def _find_rows(sheet: Sheet, known: Known) -> None:
    places = [sheet.columns[column] - 1 for column in sheet.table.stored if column in sheet.columns]
    filled = [
        row
        for row, line in enumerate(sheet.grid, sheet.first)
        if row > sheet.header and any(at < len(line) and not is_blank(value_of(line[at])) for at in places)
    ]
    declared = sheet.declared
    bottom = declared.area.bottom if declared else sheet.header
    sheet.strays = []
    if declared is None:
        bottom = next((row for row in reversed(filled) if _is_record(sheet, row, known)), bottom)
    else:
        for row in (row for row in filled if row > declared.area.bottom + declared.totals):
            if _is_record(sheet, row, known):
                if row == bottom + 1:
                    bottom = row  # only Excel grows a table as the GM types below it
                else:
                    sheet.strays.append(row)
    sheet.bottom = bottom
    sheet.rows = [row for row in filled if row <= bottom and not _is_total(sheet, row, places)]


def _is_total(sheet: Sheet, row: int, places: list[int]) -> bool:
    line = sheet.grid[row - sheet.first]
    label = value_of(line[places[0]]) if places[0] < len(line) else None
    if isinstance(label, str) and label and (len(label) > 14 or not TOTAL_WORD.fullmatch(fold(label))):
        return False
    others = [line[at] for at in places[1:] if at < len(line) and not is_blank(value_of(line[at]))]
    if is_blank(label):
        return all(isinstance(cell, Formula) and TOTAL_FORMULA.match(cell.text) for cell in others)
    return isinstance(label, str) and not any(isinstance(cell, str) for cell in others)


def _is_record(sheet: Sheet, row: int, known: Known) -> bool:
    """Tells a record from a note: it has a name, and something else that only a record would have."""
    stored = [column for column in sheet.table.stored if column in sheet.columns]
    values = {column: value_of(sheet.cell(row, sheet.columns[column])) for column in stored}
    typed = {column: value for column, value in values.items() if not is_blank(value)}
    if stored[0] not in typed:
        return False
    if sheet.table.name_is_enough and sheet.cell(row - 1, sheet.columns[stored[0]]) is not None:
        return True
    if len(typed) == 1:  # as a force's row of Orders often is
        kind = stored[0].kind
        return isinstance(kind, Name) and known.get(kind.what, text_of(typed[stored[0]])) is not None
    if _is_total(sheet, row, [sheet.columns[column] - 1 for column in stored]):
        return False
    telling = [column for column in typed if not isinstance(column.kind, Text | Name)]
    if all(isinstance(column.kind, Text) for column in stored):
        return True
    return any(_fits(column, typed[column], known) for column in telling)


def _fits(column: Column, value: Value, known: Known) -> bool:
    try:
        read(column.kind, value, known)
    except ValueError:
        return False
    return True
