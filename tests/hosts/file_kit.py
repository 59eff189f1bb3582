"""Workbooks for the closed-file tests, and ways to look inside them."""

import re
import struct
import subprocess
import zipfile
import zlib
from io import BytesIO

import openpyxl
import pytest
import xlsxwriter
from lxml import etree
from openxml_audit import OpenXmlValidator

from programs import require
from warledger.hosts.file import open_file

OPENPYXL_DROPS_THINGS = pytest.mark.filterwarnings("ignore:.* extension is not supported")


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def save_parts(path, contents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


def replace_in(path, part, old, new):
    contents = parts(path)
    assert old in contents[part]
    return save_parts(path, {**contents, part: contents[part].replace(old, new)})


def found(path, part, xpath):
    """Tags are written `x:name`, whatever their namespace."""
    root = etree.fromstring(parts(path)[part])
    for element in root.iter("{*}*"):
        element.tag = "{x}" + etree.QName(element).localname
    return root.xpath(xpath, namespaces={"x": "x"})


def with_rows(path, rows):
    """A workbook whose one sheet, called S, holds this markup."""
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("S")
    markup = f"<sheetData>{rows}</sheetData>".encode()
    return replace_in(path, "xl/worksheets/sheet1.xml", b"<sheetData/>", markup)


def write(path, *edits):
    with open_file(path, write=True) as host:
        host.write(edits)


def read(path, sheet):
    with open_file(path) as host:
        return host.read(sheet)


def shown(path, sheet, cell):
    """What a program that does not calculate would show."""
    return openpyxl.load_workbook(path, data_only=True)[sheet][cell].value


def ooxml_errors(path):
    """Without their numbers, since some of them count cells."""
    errors = OpenXmlValidator().validate(path).errors
    return {(error.part_uri, re.sub("[0-9]+", "N", error.description)) for error in errors}


def through_libreoffice(path):
    folder = path.parent / "libreoffice"
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [require("soffice"), profile, "--headless", "--convert-to", "xlsx", "--outdir", folder, path]
    subprocess.run(command, check=True, capture_output=True, timeout=180)
    return folder / f"{path.stem}.xlsx"


def through_openpyxl(path):
    openpyxl.load_workbook(path).save(path)
    return path


def _one_pixel():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    return BytesIO(
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0\0")) + chunk(b"IEND", b"")
    )


def decorated(path):
    """A Roster in A2:D5 with totals in row 6, and all that a GM might put round it and beside it."""
    with xlsxwriter.Workbook(path) as book:
        bold, blue = book.add_format({"bold": True}), book.add_format({"font_color": "blue"})
        roster = book.add_worksheet("Roster")
        roster.set_column("H:H", 20, blue)
        roster.merge_range("A1:D1", "The host", bold)
        columns = [
            {"header": "Unit", "total_string": "Total"},
            {"header": "Men", "total_function": "sum"},
            {"header": "Half"},
            {"header": "Remark"},
        ]
        roster.add_table("A2:D6", {"name": "Roster", "columns": columns, "total_row": True})
        for row, (unit, men) in enumerate([("Pikes", 100), ("Bows", 40), ("Horse", 20)], 3):
            roster.set_row(row - 1, 24)
            roster.write(f"A{row}", unit, bold)
            roster.write(f"B{row}", men, blue)
            roster.write_formula(f"C{row}", f"=B{row}/2", bold, men / 2)
        roster.write_formula("B6", "=SUBTOTAL(109,Roster[Men])", None, 160)
        roster.write_rich_string("D3", "very ", bold, "brave")
        roster.write_comment("A3", "Raised in spring")
        roster.data_validation("B3:B5", {"validate": "integer", "criteria": "<=", "value": "=$B$9"})
        roster.conditional_format("B3:B5", {"type": "data_bar", "data_bar_2010": True})
        roster.conditional_format("A3:A5", {"type": "formula", "criteria": "=$B3>$B$9", "format": bold})
        roster.write("F4", "Beside")
        roster.write_row("A9", ["Most men", 500])
        roster.write_comment("A9", "By treaty")
        roster.data_validation("B9", {"validate": "integer", "criteria": ">", "value": 0})
        roster.merge_range("A10:C11", "Old news", bold)
        roster.write_url("A12", "internal:Roster!B9", string="The limit")
        roster.insert_image("F14", "flag.png", {"image_data": _one_pixel()})
        roster.insert_textbox("A15", "A shape")
        roster.add_sparkline("D9", {"range": "Roster!B3:B5"})
        roster.set_h_pagebreaks([8])

        own = book.add_worksheet("My sums")
        own.write_formula("A1", "=Roster!B9-SUM(Roster[Men])", None, 340)
        own.write_formula("A2", "=MEDIAN(Roster[Men])", None, 40)
        own.write_formula("A3", "=MEDIAN(Lore!A1:A2)", None, 2)
        own.write_formula("A4", "=A2+1", None, 41)
        own.write_formula("A5", '="Roster!B9 is "&Limit', None, "Roster!B9 is 500")
        for cell, series in (
            ("D1", "=Roster!$B$3:$B$5"),
            ("D20", "=Lore!$A$1:$A$2"),
            ("D40", "=Roster!$B$9"),
        ):
            chart = book.add_chart({"type": "column"})
            chart.add_series({"values": series})
            own.insert_chart(cell, chart)

        lore = book.add_worksheet("Lore")
        lore.write_column("A1", [1, 3])
        lore.write_formula("B1", "=A1+A2", None, 4)
        lore.write_comment("A1", "Year one")
        book.define_name("Limit", "=Roster!$B$9")
        if path.suffix == ".xlsm":
            book.add_vba_project(BytesIO(b"\xd0\xcf\x11\xe0 the GM's macros"), is_stream=True)
    return path
