"""The open workbook as a host, through xlwings and the add-in's VBA."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from excel.engine import Session
from excel.model import from_com
from hosts.contract import HostContract, build_workbook, trimmed, values
from warledger.cells import Area, CellError, Formula
from warledger.errors import HostError
from warledger.hosts import Growth, SheetEdit, TableArea
from warledger.hosts.excel.values import stored_formula


class TestWindows(HostContract):
    @pytest.fixture
    def host(self, workbook):
        return Session(workbook, "windows").host()


class TestMac(HostContract):
    @pytest.fixture
    def host(self, workbook):
        return Session(workbook, "mac").host(editable=True)


@pytest.fixture
def session(tmp_path):
    return Session(build_workbook(tmp_path / "contract.xlsx"))


def everything(host):
    return {sheet: (trimmed(host.read(sheet)), host.tables(sheet)) for sheet in host.sheets()}


def test_the_model_has_the_faults_that_the_host_must_avoid(session):
    session.excel.filtered_tables.add("Forces")
    session.range("Forces!A2:A4").vba_set("Value", from_com([["a"], ["b"], ["c"]]))
    session.range("Hidden!A1").vba_set("Value", "0304")
    assert session["Forces!A2:A4"] == (("a",), ("Second",), ("a",))
    assert session["Hidden!A1"] == 304


def test_a_filtered_table_is_written_in_the_right_rows_and_stays_filtered(session):
    session.excel.filtered_tables.add("Forces")
    session.host().write([SheetEdit("Forces", cells={(2, 1): "a", (3, 1): "b", (4, 1): "c"})])
    assert session["Forces!A2:A4"] == (("a",), ("b",), ("c",))
    assert session.range("Forces!3:3").vba_get("Hidden") is True


def test_a_filtered_plain_range_is_written_in_the_right_rows(session):
    session.range("Hidden!A1:A4").vba_set("Value", from_com([["Unit"], ["x"], ["y"], ["x"]]))
    session.range("Hidden!A1:A4").vba_get("AutoFilter", [1, "x"])
    session.host().write([SheetEdit("Hidden", cells={(2, 1): "a", (3, 1): "b", (4, 1): "c"})])
    assert session["Hidden!A2:A4"] == (("a",), ("b",), ("c",))


def test_unsaved_edits_are_read(session):
    session["Roster!B2"] = "=400+50"
    assert session.host().read("Roster")[1][1] == Formula("=400+50", 450)


@pytest.mark.parametrize("target", ["windows", "mac"])
def test_an_error_is_never_read_as_a_blank(tmp_path, target):
    session = Session(build_workbook(tmp_path / "contract.xlsx"), target)
    for address, typed in {"B2": "#REF!", "C2": "=SEQUENCE(2)", "C3": 1, "D2": '=""'}.items():
        session[f"Hidden!{address}"] = typed
    assert values(session.host(), "Hidden", 2, 2) == [[None, CellError("#REF!"), CellError("#SPILL!"), ""]]


def test_a_cell_formatted_as_money_keeps_every_decimal(session):
    session["Hidden!A1"] = 0.123456
    session.range("Hidden!A1").vba_set("NumberFormat", "$#,##0.00")
    assert values(session.host(), "Hidden") == [[0.123456]]


def test_cells_between_the_changed_ones_are_not_written(session):
    session["Hidden!A2"] = "=SEQUENCE(1,2)"
    session.host().write([SheetEdit("Hidden", cells={(row, at): 9 for row in (1, 3) for at in (1, 2)})])
    assert session["Hidden!A1:B3"] == ((9, 9), (1, 2), (9, 9))
    assert session.range("Hidden!A2").vba_get("Formula2") == "=SEQUENCE(1,2)"


def test_cells_formatted_as_text_take_text_and_formulas_alike(session):
    session.range("Hidden!A1:C1").vba_set("NumberFormat", "@")
    session.host().write(
        [SheetEdit("Hidden", cells={(1, 1): "0304", (1, 2): "=1+1", (1, 3): Formula("=1+1")})]
    )
    assert trimmed(session.host().read("Hidden")) == [["0304", "=1+1", Formula("=1+1", 2)]]


def test_new_rows_take_the_formats_of_the_pattern_row(session):
    session.range("Roster!B4").vba_set("NumberFormat", "0.0")
    table = TableArea("Roster", Area(1, 1, 5, 3))
    session.host().write([SheetEdit("Roster", table=table, growth=Growth(range(5, 6), 4), cells={(5, 2): 2})])
    assert session.range("Roster!B5").vba_get("Text") == "2.0"


@pytest.mark.parametrize("filtered", [set(), {"Forces", "Roster"}])
def test_a_write_that_fails_half_way_is_rolled_back(session, filtered):
    session.excel.filtered_tables |= filtered
    session["Realms!E9"] = "=C8+Roster!B2"
    session["Roster!E4"] = "beside the table"
    host = session.host()
    before = everything(host)
    realms, roster = TableArea("Realms", Area(3, 2, 7, 3), True), TableArea("Roster", Area(1, 1, 6, 5))
    edits = [
        SheetEdit("Realms", range(6, 8), realms, Growth(range(6, 8), 5), {(6, 2): "Corm", (11, 5): 0}),
        SheetEdit(
            "Roster", table=roster, growth=Growth(range(5, 7), 4, (3,)), cells={(1, 4): "Note", (2, 2): 1}
        ),
        SheetEdit("Forces", cells={(2, 1): "a", (3, 1): "b", (4, 1): "c"}),
        SheetEdit("Kinds", cells={(3, 2): 1, (4, 1): None, (6, 1): 1, (7, 1): Formula("=SUM(("), (9, 1): 1}),
    ]
    with pytest.raises(HostError, match="Excel would not change Kinds!A6"):
        host.write(edits)
    assert everything(host) == before


@pytest.mark.parametrize("cell", [1, Formula("=SUM((")])
def test_excel_is_left_as_it_was_found(session, cell):
    application = session.excel.application
    settings_ = ("Calculation", "EnableEvents", "ScreenUpdating")
    before = [application.vba_get(name) for name in settings_]
    with suppress(HostError):
        session.host().write([SheetEdit("Hidden", cells={(1, 1): cell})])
    assert [application.vba_get(name) for name in settings_] == before


def test_results_follow_a_write_when_calculation_is_manual(session):
    session.excel.application.vba_set("Calculation", -4135)
    session.host().write([SheetEdit("Roster", cells={(2, 2): 90})])
    assert (session["Roster!C2"], session.excel.application.vba_get("Calculation")) == (180, -4135)


def test_a_protected_sheet_is_named_and_nothing_is_written(session):
    session.workbook.sheet_named("Forces").vba_get("Protect")
    with pytest.raises(HostError, match="Forces is protected"):
        session.host().write(
            [SheetEdit("Roster", cells={(2, 2): 1}), SheetEdit("Forces", cells={(2, 1): "a"})]
        )
    assert session["Roster!B2"] == 100


def test_what_the_gm_types_while_python_works_stops_the_write(session):
    host = session.host(editable=True)
    host.read("Roster")
    session["Roster!A2"] = "Halberds"
    with pytest.raises(HostError, match="Roster was edited"):
        host.write([SheetEdit("Roster", cells={(2, 2): 1})])
    assert session["Roster!B2"] == 100


def test_a_sheet_in_use_to_the_far_corner_is_refused_by_name(session):
    session["Hidden!XFD100000"] = 1
    with pytest.raises(HostError, match=r"as far as Hidden!XFD100000"):
        session.host().read("Hidden")


def test_any_cells_are_read_back_as_written(session):
    text = st.text(" '=+-|}~/.,:%$()#\n019aeEMayTRUE城", min_size=1, max_size=8) | st.sampled_from(
        ["true ", "May"]
    )
    cell = text | st.booleans() | st.integers(-(10**12), 10**12) | st.floats(-1e9, 1e9, width=32) | st.none()

    @settings(max_examples=60, derandomize=True, deadline=None, database=None)
    @given(st.dictionaries(st.tuples(st.integers(1, 4), st.integers(1, 4)), cell, max_size=12))
    def check(cells):
        host = session.host()
        expected = _cells(host) | cells
        host.write([SheetEdit("Hidden", cells=cells)])
        assert _cells(host) == {place: each for place, each in expected.items() if each is not None}

    check()


def _cells(host):
    rows = enumerate(host.read("Hidden"), 1)
    return {(row, at): cell for row, line in rows for at, cell in enumerate(line, 1) if cell is not None}


@pytest.mark.parametrize(
    ("shown", "stored"),
    [
        ("=[@Men]*[@[Hire gold]]", "=Roster[[#This Row],[Men]]*Roster[[#This Row],[Hire gold]]"),
        ("=SUM(Forces[@[Turn 1]:[Turn 5]])", "=SUM(Forces[[#This Row],[Turn 1]:[Turn 5]])"),
        ("=SUBTOTAL(109,[Men])+COUNT([@])", "=SUBTOTAL(109,Roster[Men])+COUNT(Roster[#This Row])"),
        ("=\"[@Men]\"&'[a.xlsx]My sheet'!A1&[b.xlsx]Sheet1!A1",) * 2,
    ],
)
def test_a_table_formula_is_spelt_out_as_in_a_file(shown, stored):
    assert stored_formula(shown, "Roster") == stored
