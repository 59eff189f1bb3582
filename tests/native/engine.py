"""A workbook as it is shipped for the web, calculated by ironcalc, which knows nothing of Warledger."""

from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import ironcalc

from warledger.cells import CellError, column_letters
from warledger.hosts import SheetEdit, TableArea
from warledger.hosts.file import FileHost
from warledger.template import sample, workbook_bytes

ERROR = "an error"
OMITTED = object()
SHEET = "Trials"


@cache
def shipped(game):
    return workbook_bytes(sample(game, seed=987_654_321_012), "web")


def set_rows(host, sheet, rows):
    """Types into a table: `{"Knight": {"Pay": 25}}`. A name that is not there gets a new row."""
    (table,) = host.tables(sheet)
    top, left, bottom, _ = table.area
    headers, *lines = (line[left - 1 :] for line in host.read(sheet, top, bottom))
    names = [line[0] if line else None for line in lines]
    names += [name for name in rows if name not in names]
    cells = {}
    for name, values in rows.items():
        for header, value in {headers[0]: name, **values}.items():
            cells[top + 1 + names.index(name), left + headers.index(header)] = value
    grown = TableArea(table.name, table.area._replace(bottom=top + len(names)))
    host.write([SheetEdit(sheet, table=grown, cells=cells)])


def edited(content, **sheets):
    host = FileHost("campaign.xlsx", content)
    for sheet, rows in sheets.items():
        set_rows(host, sheet, rows)
    return saved(host)


def saved(host):
    host.save(file := BytesIO())
    return file.getvalue()


class Engine:
    def __init__(self, content):
        with TemporaryDirectory() as folder:
            path = Path(folder, "campaign.xlsx")
            path.write_bytes(content)
            self.model = ironcalc.load_from_xlsx(str(path), "en", "UTC")
        self.model.add_sheet(SHEET)
        self.sheets = [each["name"] for each in self.model.get_worksheets_properties()]
        self.sheet, self.row = self.sheets.index(SHEET), 1

    def clear(self):
        """Takes out the formulas entered so far, so that they are not calculated again."""
        for row in range(1, self.row, 10):
            self.model.clear_cell_contents(self.sheet, row, 1)

    def type(self, row, column, value, sheet=SHEET):
        place = self.sheets.index(sheet), row, column
        if isinstance(value, CellError):
            self.model.set_user_input(*place, f"={value.code}")
        elif isinstance(value, bool):
            self.model.update_cell_with_bool(*place, value)
        elif isinstance(value, str):
            self.model.update_cell_with_text(*place, value)
        elif value is not None:
            self.model.update_cell_with_number(*place, value)

    def enter(self, formula):
        """Returns the formula's row. It has room to spill for ten rows and three columns."""
        self.model.set_user_input(self.sheet, self.row, 1, formula)
        self.row += 10
        return self.row - 10

    def enter_call(self, name, arguments):
        """Each argument goes into cells of its own. A range is a list of rows."""
        references, left = [], 5
        for argument in arguments:
            rows = argument if isinstance(argument, list) else [[argument]]
            if argument is not OMITTED:
                for down, row in enumerate(rows):
                    for across, value in enumerate(row):
                        self.type(self.row + down, left + across, value)
            first = f"{column_letters(left)}{self.row}"
            last = f"{column_letters(left + len(rows[0]) - 1)}{self.row + len(rows) - 1}"
            references.append("" if argument is OMITTED else first if first == last else f"{first}:{last}")
            left += len(rows[0])
        return self.enter(f"={name}({','.join(references)})")

    def shown(self, row, column, sheet=SHEET):
        place = self.sheets.index(sheet), row, column
        if self.model.get_cell_type(*place) == ironcalc.CellType.ErrorValue:
            code = self.model.get_cell_value(*place)
            # These three would be faults of the formula, not of its arguments.
            return code if code in ("#NAME?", "#ERROR!", "#N/IMPL!") else ERROR
        return self.model.get_cell_value(*place)

    def result(self, row):
        """One value, or the rows that the formula has spilt."""
        width = sum(self.shown(row, column) is not None for column in (1, 2, 3))
        rows = []
        while len(rows) < 10 and self.shown(row + len(rows), 1) is not None:
            rows.append([self.shown(row + len(rows), 1 + across) for across in range(width)])
        return rows[0][0] if len(rows) == width == 1 else rows

    def calculate(self, formula):
        row = self.enter(formula)
        self.model.evaluate()
        return self.result(row)
