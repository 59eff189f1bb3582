"""The one test that every host passes.

A host's test module subclasses `HostContract` and gives it a `host` fixture, which opens the file
that the `workbook` fixture builds:

    class TestFile(HostContract):
        @pytest.fixture
        def host(self, workbook): ...
"""

from datetime import datetime

import pytest
import xlsxwriter

from warledger.cells import Area, CellError, Formula, value_of
from warledger.errors import HostError
from warledger.hosts import Growth, SheetEdit, TableArea

DOUBLE = "=Roster[[#This Row],[Men]]*2"
UNITS = [("Pikes", 100), ("Bows", 40), ("Horse", 25)]
AWKWARD_TEXT = [
    "0304",
    "=1+1",
    "+3",
    "'quoted",
    "  padded ",
    "1/2",
    "TRUE",
    "#N/A",
    "_x0041_",
    "a\nb",
    "<Ærø & 城>",
]


def build_workbook(path):
    with xlsxwriter.Workbook(path) as book:
        day = book.add_format({"num_format": "yyyy-mm-dd"})

        kinds = book.add_worksheet("Kinds")
        kinds.write_row("A1", ["text", 7, 2.5, True])
        kinds.write_datetime("E1", datetime(2020, 3, 4), day)
        kinds.write_string("B3", "0304")
        kinds.write_formula("A4", "=B1+C1", None, 9.5)
        kinds.write_formula("B4", "=1/0", None, "#DIV/0!")
        kinds.write_formula("C4", '=A1&"s"', None, "texts")

        roster = book.add_worksheet("Roster")
        columns = [{"header": "Unit"}, {"header": "Men"}, {"header": "Double", "formula": DOUBLE}]
        roster.add_table("A1:C4", {"name": "Roster", "columns": columns})
        for row, (unit, men) in enumerate(UNITS, 1):
            roster.write_row(row, 0, [unit, men])
            roster.write_formula(row, 2, DOUBLE, None, men * 2)

        realms = book.add_worksheet("Realms")
        realms.write("B1", "A title")
        columns = [{"header": "Realm", "total_string": "Total"}, {"header": "Gold", "total_function": "sum"}]
        data = [["Avar", 10], ["Brisa", 20]]
        realms.add_table("B3:C6", {"name": "Realms", "columns": columns, "data": data, "total_row": True})
        realms.write_formula("C6", "=SUBTOTAL(109,Realms[Gold])", None, 30)
        realms.write_row("B8", ["A note", 5])

        forces = book.add_worksheet("Forces")
        data = [["First", "Avar"], ["Second", "Brisa"], ["Third", "Avar"]]
        columns = [{"header": "Force"}, {"header": "Realm"}]
        forces.add_table("A1:B4", {"name": "Forces", "columns": columns, "data": data})
        forces.set_row(2, options={"hidden": True})

        notes = book.add_worksheet("GM's notes")
        notes.write_formula("A1", "=SUM(Roster[Men])", None, 165)
        notes.write_formula("A2", "=Realms!C8*2", None, 10)

        book.add_worksheet("Hidden").hide()
    return path


def trimmed(grid):
    """Without the empty cells and rows that a host may leave off."""
    rows = [list(row) for row in grid]
    for row in rows:
        while row and row[-1] is None:
            row.pop()
    while rows and not rows[-1]:
        rows.pop()
    return rows


def values(host, sheet, first=1, last=None):
    return [[value_of(cell) for cell in row] for row in trimmed(host.read(sheet, first, last))]


class HostContract:
    @pytest.fixture
    def workbook(self, tmp_path):
        return build_workbook(tmp_path / "contract.xlsx")

    def test_every_sheet_is_listed_even_a_hidden_one(self, host):
        assert host.sheets() == ["Kinds", "Roster", "Realms", "Forces", "GM's notes", "Hidden"]

    def test_a_table_runs_from_its_header_to_its_last_data_row(self, host):
        assert host.tables("Roster") == [TableArea("Roster", Area(1, 1, 4, 3))]
        assert host.tables("Realms") == [TableArea("Realms", Area(3, 2, 5, 3), totals=True)]
        assert host.tables("Kinds") == []

    def test_each_kind_of_value_is_read_as_itself(self, host):
        rows = trimmed(host.read("Kinds"))
        assert rows[:3] == [["text", 7, 2.5, True, datetime(2020, 3, 4)], [], [None, "0304"]]
        assert rows[0][3] is True

    def test_a_formula_is_read_with_its_result(self, host):
        assert trimmed(host.read("Kinds", 4, 4)) == [
            [Formula("=B1+C1", 9.5), Formula("=1/0", CellError("#DIV/0!")), Formula('=A1&"s"', "texts")]
        ]

    def test_a_table_formula_is_read_as_a_file_stores_it(self, host):
        assert host.read("Roster")[1][2] == Formula(DOUBLE, 200)

    def test_a_read_starts_at_column_a_of_the_first_row_asked_for(self, host):
        assert values(host, "Realms", 2, 4) == [[], [None, "Realm", "Gold"], [None, "Avar", 10]]
        assert values(host, "Realms", 8) == [[None, "A note", 5]]

    def test_there_is_nothing_below_the_last_row(self, host):
        assert host.last_row("Realms") >= 8
        assert values(host, "Realms", host.last_row("Realms") + 1) == []
        assert values(host, "Realms", 50, 60) == []
        assert values(host, "Hidden") == []

    def test_written_values_are_read_back(self, host):
        row = ["word", 12, -0.125, False, datetime(2021, 5, 6)]
        host.write([SheetEdit("Hidden", cells={(2, column): cell for column, cell in enumerate(row, 1)})])
        assert values(host, "Hidden") == [[], row]
        assert host.read("Hidden")[1][3] is False

    def test_text_stays_text(self, host):
        host.write([SheetEdit("Hidden", cells={(row, 1): text for row, text in enumerate(AWKWARD_TEXT, 1)})])
        assert trimmed(host.read("Hidden")) == [[text] for text in AWKWARD_TEXT]

    def test_none_empties_a_cell_and_its_neighbours_stay(self, host):
        host.write([SheetEdit("Kinds", cells={(1, 1): None, (1, 3): 3})])
        assert values(host, "Kinds", 1, 1) == [[None, 7, 3, True, datetime(2020, 3, 4)]]

    def test_a_value_replaces_a_formula_and_a_formula_a_value(self, host):
        host.write([SheetEdit("Kinds", cells={(4, 1): 1, (1, 2): Formula("=400+50")})])
        rows = host.read("Kinds")
        assert (rows[3][0], rows[0][1]) == (1, Formula("=400+50", 450))

    def test_formulas_follow_a_write_on_every_sheet(self, host):
        host.read("Roster")
        host.write([SheetEdit("Roster", cells={(2, 2): 90})])
        assert values(host, "Roster", 2, 2) == [["Pikes", 90, 180]]
        assert values(host, "GM's notes", 1, 1) == [[155]]

    def test_hidden_rows_are_read_and_written_in_their_places(self, host):
        host.write([SheetEdit("Forces", cells={(2, 1): "a", (3, 1): "b", (4, 1): "c"})])
        assert values(host, "Forces", 2) == [["a", "Avar"], ["b", "Brisa"], ["c", "Avar"]]

    def test_a_growing_table_fills_its_formula_columns(self, host):
        table = TableArea("Roster", Area(1, 1, 6, 3))
        cells = {(5, 1): "Axes", (5, 2): 5, (6, 1): "Slings", (6, 2): 30}
        host.write([SheetEdit("Roster", table=table, growth=Growth(range(5, 7), 4, (3,)), cells=cells)])
        assert host.tables("Roster") == [table]
        assert trimmed(host.read("Roster", 5)) == [
            ["Axes", 5, Formula(DOUBLE, 10)],
            ["Slings", 30, Formula(DOUBLE, 60)],
        ]
        assert values(host, "GM's notes", 1, 1) == [[200]]

    def test_a_filled_formula_refers_to_its_own_row(self, host):
        host.write([SheetEdit("Hidden", cells={(1, 1): 2, (1, 2): Formula("=A1*$A$1")})])
        host.write([SheetEdit("Hidden", growth=Growth(range(2, 3), 1, (2,)), cells={(2, 1): 5})])
        assert trimmed(host.read("Hidden", 2)) == [[5, Formula("=A2*$A$1", 10)]]

    def test_a_table_widens_to_the_right(self, host):
        table = TableArea("Forces", Area(1, 1, 4, 3))
        host.write([SheetEdit("Forces", table=table, cells={(1, 3): "Banner", (2, 3): 7})])
        assert host.tables("Forces") == [table]
        assert values(host, "Forces", 1, 2) == [["Force", "Realm", "Banner"], ["First", "Avar", 7]]
        host.write([SheetEdit("Hidden", cells={(1, 1): Formula("=SUM(Forces[Banner])")})])
        assert values(host, "Hidden") == [[7]]

    def test_a_table_shrinks(self, host):
        table = TableArea("Roster", Area(1, 1, 3, 3))
        host.write([SheetEdit("Roster", table=table, cells={(4, column): None for column in (1, 2, 3)})])
        assert host.tables("Roster") == [table]
        assert values(host, "Roster", 3) == [["Bows", 40, 80]]
        assert values(host, "GM's notes", 1, 1) == [[140]]

    def test_inserted_rows_push_down_the_totals_and_notes_and_references_follow(self, host):
        table = TableArea("Realms", Area(3, 2, 7, 3), totals=True)
        cells = {(6, 2): "Corm", (6, 3): 1, (7, 2): "Dun", (7, 3): 2}
        host.write([SheetEdit("Realms", range(6, 8), table, Growth(range(6, 8), 5), cells)])
        assert host.tables("Realms") == [table]
        rows = values(host, "Realms", 5)
        assert rows[:3] == [[None, "Brisa", 20], [None, "Corm", 1], [None, "Dun", 2]]
        assert rows[3:] == [[None, "Total", 33], [], [None, "A note", 5]]
        assert host.read("GM's notes")[1][0] == Formula("=Realms!C10*2", 10)

    def test_a_write_that_fails_changes_nothing(self, host):
        before = values(host, "Roster")
        grown = TableArea("Roster", Area(1, 1, 5, 3))
        edit = SheetEdit("Roster", table=grown, growth=Growth(range(5, 6), 4, (3,)), cells={(2, 2): 1})
        with pytest.raises(HostError):
            host.write([edit, SheetEdit("No such sheet", cells={(1, 1): 1})])
        assert values(host, "Roster") == before
        assert host.tables("Roster") == [TableArea("Roster", Area(1, 1, 4, 3))]
