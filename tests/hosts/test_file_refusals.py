"""A file that cannot be used gets a message that names the cause, and quickly."""

import os
import time
import tracemalloc
import zipfile

import pytest
from msoffcrypto.format.ooxml import OOXMLFile

from hosts.contract import build_workbook
from hosts.file_kit import parts, read, replace_in, save_parts, with_rows, write
from warledger import limits
from warledger.errors import HostError
from warledger.hosts import SheetEdit
from warledger.hosts.file import open_file

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def book(tmp_path):
    return build_workbook(tmp_path / "war.xlsx")


def assert_refused(path, cause):
    with pytest.raises(HostError, match=cause), open_file(path) as host:
        [host.read(sheet) for sheet in host.sheets()]


def assert_refused_cheaply(path, cause):
    tracemalloc.start()
    start = time.process_time()
    try:
        assert_refused(path, cause)
        assert time.process_time() - start < 2
        assert tracemalloc.get_traced_memory()[1] < 250 * limits.MEGABYTE
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("write", [False, True])
def test_a_missing_file_or_a_folder_is_named(tmp_path, write):
    for path, cause in (
        (tmp_path / "no" / "war.xlsx", "no file called .*war.xlsx"),
        (tmp_path, "is a folder"),
    ):
        with pytest.raises(HostError, match=cause), open_file(path, write):
            pass
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"Unit,Men\nPikes,100\n", "not an Excel workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), r"old \.xls format"),
    ],
    ids=["empty", "csv", "xls"],
)
def test_another_kind_of_file_is_named(book, content, cause):
    book.write_bytes(content)
    assert_refused(book, cause)


def test_an_encrypted_workbook_is_named(book, tmp_path):
    with book.open("rb") as plain, (tmp_path / "secret.xlsx").open("wb") as secret:
        OOXMLFile(plain).encrypt("password", secret)
    assert_refused(tmp_path / "secret.xlsx", "is encrypted")


def test_a_zip_that_is_no_workbook_is_named(tmp_path):
    assert_refused(save_parts(tmp_path / "war.ods", {"content.xml": b"<a/>"}), r"not an \.xlsx or \.xlsm")


@pytest.mark.parametrize("share", [0.01, 0.5, 0.999])
def test_a_file_that_is_cut_short_is_named(book, share):
    book.write_bytes(book.read_bytes()[: int(book.stat().st_size * share)])
    assert_refused(book, "damaged or cut short")


def test_a_flipped_byte_is_noticed(book):
    with zipfile.ZipFile(book) as archive:
        place = archive.getinfo(SHEET).header_offset + 200
    content = bytearray(book.read_bytes())
    content[place] ^= 1
    book.write_bytes(content)
    assert_refused(book, "damaged")


@pytest.mark.parametrize(
    "rows",
    [
        '<row r="1"><c r="A1"><v>1</v><c r="B1"><v>2</v></c></row>',
        '<row r="2"><c r="A2"><v>1</v></c></row><row r="1"><c r="A1"><v>1</v></c></row>',
        '<row r="1"><c r="A1"><v>many</v></c></row>',
        '<row r="1"><c r="A1" t="s"><v>99</v></c></row>',
        '<row r="1"><c r="ZZZZ1"><v>1</v></c></row>',
        '<row r="1"><c r="A1" t="str"><v>&unknown;</v></c></row>',
        '<row r="1"><c r="A1"><f t="shared" si="4"/><v>1</v></c></row>',
    ],
)
def test_broken_cells_are_never_read_as_something_else(tmp_path, rows):
    assert_refused(with_rows(tmp_path / "a.xlsx", rows), "damaged")


@pytest.mark.parametrize("part", [SHEET, "xl/sharedStrings.xml", "xl/workbook.xml", "xl/styles.xml"])
def test_xml_entities_are_never_expanded(book, part):
    replace_in(book, part, b"?>", b'?><!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]>')
    assert_refused(book, "declares XML entities")


def test_a_file_past_the_size_limit_is_not_read(book):
    os.truncate(book, limits.MAX_FILE_BYTES + 1)
    assert_refused_cheaply(book, "limit of 100 MB")


def padded(book, sizes, filler=b" "):
    contents = parts(book)
    with zipfile.ZipFile(book, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for part in contents | sizes:
            with archive.open(part, "w") as file:
                file.write(contents.get(part, b""))
                file.writelines([filler * (limits.MEGABYTE // len(filler))] * sizes.get(part, 0))
    return book


@pytest.mark.parametrize(
    ("megabytes", "filler", "cause"),
    [
        ({SHEET: 161}, b" ", "limit of 160 MB"),
        ({f"xl/media/{number}": 126 for number in range(4)}, b" ", "limit of 500 MB"),
        ({"xl/styles.xml": 21}, b" ", "limit of 20 MB"),
        ({SHEET: 159}, b'<c r="A1"/>', "limit of 5,000,000 cells"),
    ],
    ids=["sheet", "all parts", "styles", "cells"],
)
def test_a_small_file_that_unpacks_past_a_limit_is_refused(book, megabytes, filler, cause):
    assert_refused_cheaply(padded(book, megabytes, filler), cause)


def test_too_many_parts_are_refused(book):
    many = {f"{number}": b"" for number in range(limits.MAX_PARTS)}
    assert_refused_cheaply(save_parts(book, parts(book) | many), "limit of 10,000")


def test_cells_far_to_the_right_count_for_the_gaps_before_them(tmp_path):
    rows = "".join(f'<row r="{row}"><c r="XFD{row}"><v>1</v></c></row>' for row in range(1, 5000))
    assert_refused_cheaply(with_rows(tmp_path / "a.xlsx", rows), "limit of 5,000,000 cells")


def test_a_row_past_the_limit_is_neither_read_nor_written(book, tmp_path):
    rows = '<row r="1000001"><c r="A1000001"><v>1</v></c></row>'
    assert_refused_cheaply(with_rows(tmp_path / "a.xlsx", rows), "S reaches row 1,000,001")
    with pytest.raises(HostError, match="Hidden reaches row 1,000,001"):
        write(book, SheetEdit("Hidden", cells={(1_000_001, 1): 1}))
    assert read(book, "Hidden") == []


def test_a_row_that_is_never_closed_is_not_written_over(tmp_path):
    book = with_rows(tmp_path / "a.xlsx", '<row r="1"><c r="A1"><v>1</v></c>')
    with pytest.raises(HostError, match="damaged"):
        write(book, SheetEdit("S", cells={(1, 2): 2}))


@pytest.mark.parametrize("limit", ["MAX_SHEET_BYTES", "MAX_CELLS"])
def test_a_write_that_would_pass_a_limit_names_the_sheet(book, monkeypatch, limit):
    monkeypatch.setattr(f"warledger.hosts.file.sheet.{limit}", 1000)
    with pytest.raises(HostError, match=r"Hidden .* the limit"):
        write(book, SheetEdit("Hidden", cells={(row, 1): row for row in range(1, 1002)}))
