from datetime import datetime

import openpyxl
import pytest

from hosts.contract import DOUBLE, HostContract, values
from warledger.cells import Area, Formula
from warledger.errors import HostError
from warledger.hosts import Growth, SheetEdit, TableArea
from warledger.hosts.file import open_file

AXES = SheetEdit(
    "Roster",
    table=TableArea("Roster", Area(1, 1, 5, 3)),
    growth=Growth(range(5, 6), 4, (3,)),
    cells={(2, 2): 1, (3, 2): 2, (4, 2): 3, (5, 1): "Axes", (5, 2): 4},
)


@pytest.fixture
def host(calc, workbook):
    calc.open(str(workbook), True)
    yield calc.host
    calc.close(str(workbook))


class TestLibreOffice(HostContract):
    def test_a_filtered_table_is_written_and_grown_in_its_places(self, calc, host):
        calc.keep_only("Roster", "Pikes")
        host.write([AXES])
        assert values(host, "Roster", 2) == [["Pikes", 1, 2], ["Bows", 2, 4], ["Horse", 3, 6], ["Axes", 4, 8]]
        assert calc.evaluate("[book.Sheets['Roster'].Rows[at].IsFiltered for at in (1, 2, 3)]") == [
            False,
            True,
            True,
        ]

    def test_growth_keeps_what_the_gm_has_put_in_the_new_row(self, calc, host):
        calc.enter("Roster", "C5", "mine")
        host.write([AXES])
        assert values(host, "Roster", 5) == [["Axes", 4, "mine"]]

    def test_grown_and_widened_tables_are_valid_in_the_saved_file(self, calc, host, workbook):
        wider = TableArea("Forces", Area(1, 1, 4, 3))
        host.write([AXES, SheetEdit("Forces", table=wider, cells={(1, 3): "Banner"})])
        calc.save()
        saved = openpyxl.load_workbook(workbook)
        roster, forces = saved["Roster"].tables["Roster"], saved["Forces"].tables["Forces"]
        assert (roster.ref, roster.column_names) == ("A1:C5", ["Unit", "Men", "Double"])
        assert (forces.ref, forces.column_names) == ("A1:C4", ["Force", "Realm", "Banner"])
        with open_file(workbook) as file:
            assert file.read("Roster")[4] == ["Axes", 4, Formula(DOUBLE, 8)]

    def test_a_write_that_fails_half_way_is_rolled_back(self, calc, host):
        before = [(host.read(sheet), host.tables(sheet)) for sheet in host.sheets()]
        pushed = SheetEdit("Realms", range(6, 8), TableArea("Realms", Area(3, 2, 7, 3), totals=True))
        over = {(row, column): "new" for row in range(1, 6) for column in range(1, 7)}
        with pytest.raises(HostError):
            host.write([AXES, pushed, SheetEdit("Kinds", cells=over | {(2_000_000, 1): 1})])
        assert [(host.read(sheet), host.tables(sheet)) for sheet in host.sheets()] == before

    def test_many_scattered_cells_leave_those_between_them_alone(self, host):
        kinds = [0.1 + 0.2, None, "0304", Formula("=1+1", 2), True, datetime(2020, 3, 4)]
        between = {(row, 1): kinds[row // 2 % 6] for row in range(2, 200, 2)}
        scattered = {(row, 1): row for row in range(1, 200, 2)}
        for cells in (between, scattered):
            host.write([SheetEdit("Hidden", cells=cells)])
        assert host.read("Hidden") == [[cell] for _, cell in sorted((between | scattered).items())]

    def test_a_protected_sheet_is_named(self, calc, host):
        calc.evaluate("book.Sheets['Roster'].protect('')")
        with pytest.raises(HostError, match="Roster is protected"):
            host.write([AXES])

    def test_a_formula_written_to_a_text_cell_is_calculated(self, calc, host):
        calc.evaluate("setattr(office.cells('Hidden', 'A1'), 'NumberFormat', 100)")
        host.write([SheetEdit("Hidden", cells={(1, 1): Formula("=400+50")})])
        assert host.read("Hidden") == [[Formula("=400+50", 450)]]

    @pytest.mark.parametrize(
        ("formula", "result"),
        [
            ("=SUM('GM''s notes'!A1:A2,Realms!$C$4,0.5)", 185.5),
            ('=IF(TRUE(),"a,b;c!""d.E1""",1)', 'a,b;c!"d.E1"'),
            ("=SUM({1,2;3,4.5})", 10.5),
            ("=SUM(Roster!B:B)", 165),
            ("=SUM(Roster[[#Data],[Men]])", 165),
            ('=HYPERLINK("#Roster!D7","Roster!D7")', "Roster!D7"),
        ],
    )
    def test_a_formula_is_read_back_as_it_was_written(self, host, formula, result):
        host.write([SheetEdit("Hidden", cells={(1, 1): Formula(formula)})])
        assert host.read("Hidden") == [[Formula(formula, result)]]
