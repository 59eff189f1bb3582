"""The cell scan reads what openpyxl reads, from files as different programs save them."""

import re
from datetime import datetime, time, timedelta

import openpyxl
import pytest
import xlsxwriter
from openpyxl.utils.escape import unescape

from hosts.contract import build_workbook, trimmed
from hosts.file_kit import (
    OPENPYXL_DROPS_THINGS,
    decorated,
    parts,
    read,
    save_parts,
    through_libreoffice,
    through_openpyxl,
    with_rows,
    write,
)
from warledger.cells import UNCALCULATED, CellError, Formula
from warledger.hosts import Growth, SheetEdit
from warledger.hosts.file import open_file
from warledger.hosts.file.package import Package
from warledger.hosts.file.sheet import Sheet
from warledger.hosts.file.stored import StoredBook

pytestmark = OPENPYXL_DROPS_THINGS

SHEET = "xl/worksheets/sheet1.xml"


def varied(path, **options):
    with xlsxwriter.Workbook(path, options) as book:
        sheet = book.add_worksheet("S")
        sheet.write_row("A1", [0, -7, 1e20, 1.5e-9, 0.1, 123456789012345, True, False])
        sheet.write_row("A2", ["<a & b>", " lead", "two\nlines", "Ærø 城 🐉", "0304", '"q"', "</c>"])
        for column, code in enumerate(["dd/mm/yyyy", "mmm yy", "hh:mm", '0 "days"', "0.0%", "[Red]0", 14]):
            sheet.write(3, column, 44000.25, book.add_format({"num_format": code}))
        sheet.write_rich_string("A6", "half ", book.add_format({"bold": True}), "bold")
        sheet.write_blank("C6", None, book.add_format({"bold": True}))
        sheet.write("AB6", "far")
        for column, (formula, value) in enumerate([("=1<2", True), ("=1/0", "#DIV/0!"), ('="a"&"&"', "a&")]):
            sheet.write_formula(6, column, formula, None, value)
    return path


def as_openpyxl_reads(path, sheet):
    def cell(formula, result):
        value = CellError(result.value) if result.data_type == "e" else result.value
        value = unescape(value) if isinstance(value, str) else value
        if formula.data_type != "f":
            return value
        return Formula(formula.value, UNCALCULATED if value is None else value)

    views = (openpyxl.load_workbook(path, data_only=only)[sheet].iter_rows() for only in (False, True))
    return trimmed([list(map(cell, formulas, results)) for formulas, results in zip(*views, strict=True)])


def assert_reads_like_openpyxl(path):
    book = StoredBook(Package(path.name, path.read_bytes()))
    for sheet in book.sheets():
        assert trimmed(book.read(sheet)) == as_openpyxl_reads(path, sheet)


BUILDERS = {
    "contract": build_workbook,
    "decorated": decorated,
    "varied": varied,
    "inline strings": lambda path: varied(path, constant_memory=True),
    "dates from 1904": lambda path: varied(path, date_1904=True),
}


@pytest.mark.parametrize("build", BUILDERS.values(), ids=BUILDERS)
def test_the_scan_agrees_with_openpyxl_before_and_after_it_saves(tmp_path, build):
    assert_reads_like_openpyxl(path := build(tmp_path / "a.xlsx"))
    assert_reads_like_openpyxl(through_openpyxl(path))


@pytest.mark.parametrize("build", [decorated, varied])
def test_the_scan_agrees_with_openpyxl_after_libreoffice_saves(tmp_path, build):
    assert_reads_like_openpyxl(through_libreoffice(build(tmp_path / "a.xlsx")))


def test_shared_formulas_are_spelt_out_as_openpyxl_spells_them(tmp_path):
    text = "SUM($A1:A$1,'S'!C:C,2:2)&amp;\"A1\"&amp;LOG10(A1)"
    rows = (
        f'<row r="5"><c r="E5"><f t="shared" ref="E5:F6" si="3">{text}</f></c>'
        '<c r="F5"><f t="shared" si="3"/></c></row><row r="6"><c r="F6"><f si="3" t="shared"></f></c></row>'
    )
    assert_reads_like_openpyxl(path := with_rows(tmp_path / "a.xlsx", rows))
    with open_file(path) as host:
        assert host.read("S", 6)[0][5].text == "=SUM($A2:B$1,'S'!D:D,3:3)&\"A1\"&LOG10(B2)"


def prefixed(xml):
    return re.sub(rb"<(/?)(?=[a-z])", rb"<\1x:", xml).replace(b" xmlns=", b" xmlns:x=")


RESPELLINGS = {
    "prefixed tags": prefixed,
    "no addresses": lambda xml: re.sub(rb' r="([A-H]?[12])"', b"", xml),
    "address last": lambda xml: re.sub(rb'<c( r="\w+")( [^<>/]+)', rb"<c\2\1", xml),
    "single quotes": lambda xml: xml.replace(b't="s"', b"t='s'"),
    "indented": lambda xml: re.sub(rb"><(?!/[tv]>)", b">\n  <", xml),
    "comments": lambda xml: xml.replace(b"</row>", b'<!-- <c r="Z1"><v>1</v></c> --></row>'),
    "CDATA": lambda xml: xml.replace(b">far<", b"><![CDATA[far]]><"),
    "UTF-16": lambda xml: xml.decode().replace("UTF-8", "UTF-16").encode("utf-16"),
    "wrong dimension": lambda xml: re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1"', xml),
}


@pytest.mark.parametrize("respell", RESPELLINGS.values(), ids=RESPELLINGS)
def test_any_spelling_of_the_same_xml_is_read_and_written_alike(tmp_path, respell):
    plain, odd = varied(tmp_path / "plain.xlsx"), varied(tmp_path / "odd.xlsx")
    contents = parts(odd)
    respelt = {part: respell(contents[part]) for part in (SHEET, "xl/sharedStrings.xml")}
    assert any(contents[part] != xml for part, xml in respelt.items())
    save_parts(odd, contents | respelt)
    assert read(odd, "S") == read(plain, "S")
    for path in (plain, odd):
        write(path, SheetEdit("S", cells={(1, 2): "new", (3, 3): 1, (6, 2): 2, (9, 1): 3}))
    assert as_openpyxl_reads(odd, "S") == as_openpyxl_reads(plain, "S")


def test_a_time_or_a_length_of_time_is_a_date(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([time(3, 4), timedelta(hours=27)])
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx", "Sheet") == [[datetime(1899, 12, 30, 3, 4), datetime(1900, 1, 1, 3)]]


def test_pronunciation_guides_and_windows_line_ends_are_not_text(tmp_path):
    guide = '<rPh sb="0" eb="1"><t>しろ</t></rPh>'
    rows = f'<row r="1"><c r="A1" t="inlineStr"><is><t>城\r\n&#x41;_x005F_x0042_</t>{guide}</is></c></row>'
    assert read(with_rows(tmp_path / "a.xlsx", rows), "S") == [["城\nA_x0042_"]]


def test_rows_that_hold_only_formats_do_not_count(tmp_path):
    rows = '<row r="2"><c r="A2"><v>1</v></c></row><row r="1048576" ht="9"><c r="A1048576" s="0"/></row>'
    with open_file(with_rows(tmp_path / "a.xlsx", rows)) as host:
        assert host.last_row("S") == 2
        host.write([SheetEdit("S", insert=range(1, 3))])
        assert host.read("S") == [[], [], [], [1]]


def test_a_long_sheet_is_never_scanned_to_read_its_ends_or_add_to_it(tmp_path, monkeypatch):
    rows = "".join(f'<row r="{row}"><c r="A{row}"><v>{row}</v></c></row>' for row in range(1, 5001))
    scanned, scan = [], Sheet._scan
    monkeypatch.setattr(Sheet, "_scan", lambda *call: scanned.append(call[2] - call[1] + 1) or scan(*call))
    with open_file(with_rows(tmp_path / "a.xlsx", rows), write=True) as host:
        assert host.read("S", 1, 2) == [[1], [2]]
        host.write([SheetEdit("S", growth=Growth(range(5001, 5002), 5000), cells={(5001, 1): "new"})])
        assert host.read("S", host.last_row("S") - 1) == [[5000], ["new"]]
    assert scanned == [2, 2]
