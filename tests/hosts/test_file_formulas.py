"""Shared formulas, arrays and the calculation order stay valid through a write."""

import openpyxl
import pytest
import xlsxwriter

from hosts.file_kit import (
    found,
    parts,
    read,
    replace_in,
    save_parts,
    shown,
    with_rows,
    write,
)
from warledger.cells import UNCALCULATED, Formula
from warledger.errors import HostError
from warledger.hosts import Growth, SheetEdit

SHEET = "xl/worksheets/sheet1.xml"
SHARED = (
    '<row r="1"><c r="A1"><v>1</v></c><c r="B1"><f t="shared" ref="B1:B3" si="0">A1*2</f><v>2</v></c></row>'
    '<row r="2"><c r="A2"><v>2</v></c><c r="B2"><f t="shared" si="0"/><v>4</v></c></row>'
    '<row r="3"><c r="A3"><v>3</v></c><c r="B3"><f t="shared" si="0"/><v>6</v></c></row>'
)


def test_growth_leaves_a_note_in_its_way_alone(tmp_path):
    book = with_rows(tmp_path / "a.xlsx", SHARED)
    write(book, SheetEdit("S", cells={(4, 2): "note"}))
    write(book, SheetEdit("S", growth=Growth(range(4, 6), 3, (2,))))
    assert read(book, "S")[3:] == [[None, "note"], [None, Formula("=A5*2", 0)]]


def test_shared_formulas_outlive_the_cell_that_held_their_text(tmp_path):
    book = with_rows(tmp_path / "a.xlsx", SHARED)
    write(book, SheetEdit("S", cells={(1, 2): "gone", (3, 1): 5}))
    assert [cell.value for cell in openpyxl.load_workbook(book)["S"]["B"]] == ["gone", "=A2*2", "=A3*2"]
    assert shown(book, "S", "B3") == 10


def test_shared_formulas_split_by_new_rows_keep_their_meaning(tmp_path):
    book = with_rows(tmp_path / "a.xlsx", SHARED)
    write(book, SheetEdit("S", insert=range(2, 3)))
    assert [cell.value for cell in openpyxl.load_workbook(book)["S"]["B"]] == [
        "=A1*2",
        None,
        "=A3*2",
        "=A4*2",
    ]


def test_the_calculation_order_goes_only_when_it_would_be_wrong(tmp_path):
    book = with_rows(tmp_path / "a.xlsx", SHARED)
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationship Id="rId99" Type="{office}/calcChain" Target="calcChain.xml"/></Relationships>'
    replace_in(book, "xl/_rels/workbook.xml.rels", b"</Relationships>", link.encode())
    entry = b'<Override PartName="/xl/calcChain.xml" ContentType="application/xml"/></Types>'
    replace_in(book, "[Content_Types].xml", b"</Types>", entry)
    save_parts(book, {**parts(book), "xl/calcChain.xml": b'<calcChain><c r="B2" i="1"/></calcChain>'})
    write(book, SheetEdit("S", cells={(1, 1): 9}))
    assert "xl/calcChain.xml" in parts(book)
    write(book, SheetEdit("S", cells={(2, 2): 9}))
    assert not any("calcChain" in name or b"calcChain" in part for name, part in parts(book).items())


@pytest.fixture
def array(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet("S")
        sheet.write_column("A1", [1, 2])
        sheet.write_dynamic_array_formula("B1:B2", "=A1:A2*2", None, 2)
        sheet.write("B2", 4)
        sheet.write_formula("C1", "=B2+1", None, 5)
    return tmp_path / "a.xlsx"


def test_every_cell_of_a_stale_array_is_cleared_with_its_dependants(array):
    assert read(array, "S") == [[1, Formula("=A1:A2*2", 2), Formula("=B2+1", 5)], [2, 4]]
    write(array, SheetEdit("S", cells={(2, 1): 3}))
    assert [shown(array, "S", cell) for cell in ("B1", "B2", "C1")] == [None, None, None]
    assert read(array, "S")[1] == [3, UNCALCULATED]
    assert found(array, SHEET, "//x:c[@r='B1']/@cm | //x:f/@ref") == ["1", "B1:B2"]


@pytest.mark.parametrize("edit", [SheetEdit("S", cells={(2, 2): 0}), SheetEdit("S", insert=range(2, 3))])
def test_part_of_an_array_cannot_change(array, edit):
    with pytest.raises(HostError, match="array formula"):
        write(array, edit)


@pytest.mark.parametrize(
    "formula", ['<f t="array" ref="B1:B2" ca="1">TODAY()+A1:A2</f>', '<f t="dataTable" ref="B1:B2" r1="A1"/>']
)
def test_volatile_arrays_and_data_tables_are_cleared_whole(tmp_path, formula):
    rows = (
        f'<row r="1"><c r="A1"><f>1</f><v>1</v></c><c r="B1">{formula}<v>5</v></c></row>'
        '<row r="2"><c r="B2"><f ca="1"/><v>6</v></c></row>'
    )
    book = with_rows(tmp_path / "a.xlsx", rows)
    assert read(book, "S")[1] == [None, 6]
    write(book, SheetEdit("S", cells={(2, 1): 3}))
    assert found(book, SHEET, "//x:v/text()") == ["1", "3"]
