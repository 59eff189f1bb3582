"""What a write to a closed file keeps, and what follows it."""

from datetime import datetime

import openpyxl
import pytest
import xlsxwriter

from hosts.file_kit import (
    OPENPYXL_DROPS_THINGS,
    decorated,
    found,
    ooxml_errors,
    parts,
    read,
    replace_in,
    shown,
    through_libreoffice,
    through_openpyxl,
    write,
)
from warledger.cells import UNCALCULATED, Area, Formula
from warledger.errors import HostError
from warledger.hosts import Growth, SheetEdit, TableArea
from warledger.hosts.file import open_file

pytestmark = OPENPYXL_DROPS_THINGS

ROSTER, SUMS, TABLE = "xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml", "xl/tables/table1.xml"
LOSSES = SheetEdit("Roster", cells={(3, 2): 10})
RECRUITS = SheetEdit(
    "Roster",
    insert=range(6, 8),
    table=TableArea("Roster", Area(2, 1, 7, 4), totals=True),
    growth=Growth(range(6, 8), 5, (3,)),
    cells={(6, 1): "Axes", (6, 2): 8, (7, 1): "Slings", (7, 2): 2},
)


@pytest.fixture
def book(tmp_path):
    return decorated(tmp_path / "war.xlsx")


def test_only_the_edited_sheet_and_stale_results_change(tmp_path):
    book = decorated(tmp_path / "war.xlsm")
    before = parts(book)
    write(book, LOSSES)
    after = parts(book)
    assert list(after) == list(before)
    assert "xl/vbaProject.bin" in after
    assert {part for part in before if after[part] != before[part]} == {ROSTER, SUMS, "xl/charts/chart1.xml"}


def test_the_edited_sheet_differs_only_in_the_cell_and_its_dependants(book):
    before = parts(book)[ROSTER]
    write(book, LOSSES)
    for old, new in ((b"100", b"10"), (b"50.0", b"5"), (b"160", b"70")):
        before = before.replace(b"<v>%s</v>" % old, b"<v>%s</v>" % new)
    assert parts(book)[ROSTER] == before


def test_a_dependant_is_calculated_or_cleared_and_other_results_stay(book):
    write(book, LOSSES)
    assert [shown(book, "My sums", f"A{row}") for row in (1, 2, 3, 4)] == [430, None, 2, None]
    assert read(book, "My sums")[1] == [Formula("=MEDIAN(Roster[Men])", UNCALCULATED)]


def test_a_result_that_only_a_spreadsheet_can_calculate_lasts_month_after_month(book):
    for men in (1, 2, 3):
        write(book, SheetEdit("Roster", cells={(3, 2): men}))
    assert read(book, "My sums")[2] == [Formula("=MEDIAN(Lore!A1:A2)", 2)]


def test_writing_what_a_cell_already_holds_changes_nothing(book):
    before = book.read_bytes()
    write(book, SheetEdit("Roster", cells={(3, 2): 100.0, (3, 4): "very brave", (3, 3): Formula("=B3/2")}))
    assert book.read_bytes() == before


def test_a_spreadsheet_is_asked_to_calculate_what_was_cleared(book):
    replace_in(book, "xl/workbook.xml", b'<calcPr calcId="124519" fullCalcOnLoad="1"/>', b"")
    write(book, SheetEdit("Roster", cells={(3, 1): "Spears"}))
    assert not found(book, "xl/workbook.xml", "//x:calcPr")
    write(book, LOSSES)
    assert found(book, "xl/workbook.xml", "//x:calcPr/@fullCalcOnLoad") == ["1"]


def test_a_chart_loses_its_copy_of_cells_only_if_they_changed(book):
    write(book, LOSSES)
    assert found(book, "xl/charts/chart1.xml", "//x:val//x:f/text()") == ["Roster!$B$3:$B$5"]
    assert found(book, "xl/charts/chart1.xml", "//x:v") == []
    assert found(book, "xl/charts/chart2.xml", "//x:v/text()") == ["1", "3"]


def test_a_sheet_of_formulas_with_no_stored_results_is_left_alone(book):
    before = parts(through_openpyxl(book))[SUMS]
    write(book, LOSSES)
    assert parts(book)[SUMS] == before
    assert read(book, "My sums")[0][0].value == 430


def test_new_rows_look_like_the_last_one(book):
    write(book, RECRUITS)
    roster = openpyxl.load_workbook(book)["Roster"]
    assert (roster["A7"].font.b, roster["B7"].font.color.rgb) == (True, "FF0000FF")
    assert (roster["C7"].value, roster["C7"].font.b, roster.row_dimensions[7].height) == ("=B7/2", True, 24)


def test_a_new_cell_takes_the_format_of_its_column_and_an_emptied_one_keeps_its_own(book):
    write(book, SheetEdit("Roster", cells={(30, 8): "blue", (3, 1): None}))
    roster = openpyxl.load_workbook(book)["Roster"]
    assert (roster["H30"].font.color.rgb, roster["A3"].value, roster["A3"].font.b) == ("FF0000FF", None, True)


def test_filters_dropdowns_and_colour_rules_follow_a_growing_table(book):
    write(book, RECRUITS)
    assert found(book, TABLE, "//@ref") == ["A2:D8", "A2:D7"]
    assert found(book, ROSTER, "//x:dataValidation/@sqref") == ["B3:B7", "B11"]
    assert set(found(book, ROSTER, "//x:conditionalFormatting/@sqref")) == {"A3:A7", "B3:B7"}
    assert found(book, ROSTER, "//x:conditionalFormatting/x:sqref/text()") == ["B3:B7"]
    assert found(book, ROSTER, "//x:dimension/@ref") == ["A1:H14"]


def test_they_follow_a_shrinking_table_back(tmp_path):
    with xlsxwriter.Workbook(book := tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet("S")
        sheet.add_table("A1:A4", {"name": "T", "data": [[1], [2], [3]]})
        sheet.data_validation("A2:A4", {"validate": "list", "source": [1, 2, 3]})
        sheet.data_validation("C2:C4", {"validate": "list", "source": [1, 2, 3]})
        sheet.write_formula("E1", "=MEDIAN(T[Column1])", None, 2)
    write(book, SheetEdit("S", table=TableArea("T", Area(1, 1, 3, 1)), cells={(4, 1): None}))
    assert found(book, TABLE, "//@ref") == ["A1:A3", "A1:A3"]
    assert found(book, ROSTER, "//@sqref") == ["A2:A3", "C2:C4"]
    assert shown(book, "S", "E1") is None


def test_inserted_rows_move_all_that_lies_below(book):
    write(book, RECRUITS)
    roster = openpyxl.load_workbook(book)["Roster"]
    assert [roster[cell].value for cell in ("F4", "A8", "A11", "A12")] == [
        "Beside",
        "Total",
        "Most men",
        "Old news",
    ]
    assert found(book, ROSTER, "//x:mergeCell/@ref") == ["A1:D1", "A12:C13"]
    assert found(book, "xl/comments1.xml", "//@ref") == ["A3", "A11"]
    assert found(book, "xl/drawings/vmlDrawing1.vml", "//x:Row/text()") == ["2", "10"]
    assert found(book, "xl/drawings/drawing1.xml", "//x:from/x:row/text()") == ["15", "16"]
    assert found(book, ROSTER, "//x:hyperlink/@ref | //x:sparkline/x:sqref/text()") == ["A14", "D11"]
    assert found(book, ROSTER, "//x:brk/@id") == ["10"]


def test_every_reference_follows_the_cells_that_move(book):
    write(book, RECRUITS)
    sums = read(book, "My sums")
    assert sums[0] == [Formula("=Roster!B11-SUM(Roster[Men])", 330)]
    assert sums[4] == [Formula('="Roster!B9 is "&Limit', "Roster!B9 is 500")]
    assert found(book, "xl/workbook.xml", "//x:definedName/text()") == ["Roster!$B$11"]
    assert found(book, "xl/charts/chart3.xml", "//x:f/text()") == ["Roster!$B$11"]
    assert found(book, ROSTER, "//x:formula/text() | //x:formula1/text()") == ["$B3>$B$11", "$B$11", "0"]
    assert found(book, ROSTER, "//x:hyperlink/@location") == ["Roster!B11"]


def test_inserting_leaves_unrelated_parts_byte_for_byte(book):
    before = parts(book)
    write(book, RECRUITS)
    after = parts(book)
    for part in ("worksheets/sheet3.xml", "comments2.xml", "drawings/drawing2.xml", "charts/chart2.xml"):
        assert after[f"xl/{part}"] == before[f"xl/{part}"]


@pytest.mark.parametrize("resave", [lambda path: path, through_openpyxl], ids=["as built", "openpyxl"])
def test_a_changed_file_gains_no_ooxml_errors(book, resave):
    before = ooxml_errors(resave(book))
    write(book, RECRUITS)
    write(book, SheetEdit("Roster", cells={(3, 2): 1, (3, 7): datetime(2020, 1, 2), (20, 1): "\x07 _x0041_"}))
    assert ooxml_errors(book) <= before


def test_libreoffice_opens_a_changed_file_and_calculates_what_was_cleared(book):
    texts = ["_x0041_", "bell\x07", "  padded ", "=1+1"]
    write(
        book, RECRUITS, SheetEdit("Lore", cells={(5, column): text for column, text in enumerate(texts, 1)})
    )
    resaved = through_libreoffice(book)
    assert [shown(resaved, "My sums", f"A{row}") for row in (1, 2, 4)] == [330, 20, 21]
    assert read(resaved, "Lore")[4] == texts
    write(resaved, LOSSES)
    assert shown(resaved, "My sums", "A1") == 420


def test_table_columns_match_their_headers(book):
    wider = TableArea("Roster", Area(2, 1, 5, 5), totals=True)
    write(book, SheetEdit("Roster", table=wider, cells={(2, 4): "Two\nlines", (2, 5): "Banner & arms"}))
    names = ["Unit", "Men", "Half", "Two_x000a_lines", "Banner & arms"]
    assert found(book, TABLE, "//x:tableColumn/@name") == names
    assert found(book, TABLE, "//x:tableColumn/@id | //@count") == ["5", "1", "2", "3", "4", "5"]


@pytest.mark.parametrize("header", [None, "men", 7])
def test_a_header_that_would_damage_a_table_is_refused(book, header):
    with pytest.raises(HostError, match="its own heading"):
        write(book, SheetEdit("Roster", cells={(2, 4): header}))


@pytest.mark.parametrize("cell", ["x" * 32_768, float("nan"), float("inf"), 10**400], ids=range(4))
def test_what_no_cell_can_hold_is_refused_by_name(book, cell):
    with pytest.raises(HostError, match="Roster!D4: a cell cannot hold"):
        write(book, SheetEdit("Roster", cells={(4, 4): cell}))


def test_edits_to_a_file_opened_for_reading_are_never_saved(book):
    before = book.read_bytes()
    with open_file(book) as host:
        host.write([LOSSES])
        assert host.read("Roster")[2][1] == 10
    assert book.read_bytes() == before


def test_recalculating_stores_every_result_and_names_the_rest(book):
    with open_file(through_openpyxl(book), write=True) as host:
        assert host.recalculate() == ["'My sums'!A2", "'My sums'!A3", "'My sums'!A4"]
    assert (shown(book, "My sums", "A1"), shown(book, "Lore", "B1")) == (340, 4)


def test_the_filter_of_a_plain_range_follows_its_rows(tmp_path):
    with xlsxwriter.Workbook(book := tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet("S")
        sheet.write_column("A1", ["Men", 1, 2])
        sheet.autofilter("A1:A3")
    write(book, SheetEdit("S", growth=Growth(range(4, 6), 3), cells={(4, 1): 3, (5, 1): 4}))
    assert found(book, ROSTER, "//x:autoFilter/@ref") == ["A1:A5"]
    assert found(book, "xl/workbook.xml", "//x:definedName/text()") == ["S!$A$1:$A$5"]
