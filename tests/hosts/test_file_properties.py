"""The patcher beside a slow, obvious twin: a dictionary of cells."""

from datetime import datetime
from io import BytesIO

import openpyxl
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from warledger.hosts import SheetEdit
from warledger.hosts.file import FileHost

AWKWARD = st.lists(
    st.sampled_from(["_x", "0041", "_", "005F", "\x01", "\r", "\n", " ", "<", "&amp;", "]]>", '<c r="A1"'])
)
TEXTS = (st.text() | AWKWARD.map("".join)).filter(bool)
NUMBERS = st.integers(-(10**14), 10**14) | st.floats(-1e300, 1e300)
DATES = st.datetimes(datetime(1901, 1, 1), datetime(9000, 1, 1)).map(lambda date: date.replace(microsecond=0))
PLACES = st.tuples(st.integers(1, 12), st.sampled_from([1, 2, 3, 26, 27, 703]))
CELLS = st.dictionaries(PLACES, st.none() | st.booleans() | NUMBERS | TEXTS, max_size=12)
INSERTS = st.builds(lambda row, count: range(row, row + count), st.integers(1, 12), st.integers(0, 2))
quick = settings(derandomize=True, deadline=None, max_examples=60)


def blank():
    with xlsxwriter.Workbook(content := BytesIO()) as book:
        book.add_worksheet("S").set_row(3, 30)
    return FileHost("a.xlsx", content.getvalue())


def saved(host):
    host.save(content := BytesIO())
    return content


def filled(grid):
    cells = {(row, column): cell for row, line in enumerate(grid, 1) for column, cell in enumerate(line, 1)}
    return {place: (cell, cell is True or cell is False) for place, cell in cells.items() if cell is not None}


@quick
@given(st.lists(st.tuples(INSERTS, CELLS, st.booleans()), max_size=5))
def test_any_run_of_edits_leaves_the_cells_that_a_dictionary_would(steps):
    host, twin = blank(), {}
    for inserted, cells, look in steps:
        host.write([SheetEdit("S", insert=inserted, cells=cells)])
        twin = {
            (row + len(inserted) * (row >= inserted.start), col): cell for (row, col), cell in twin.items()
        }
        twin |= {place: (cell, isinstance(cell, bool)) for place, cell in cells.items()}
        twin = {place: cell for place, cell in twin.items() if cell[0] is not None}
        if look:
            assert filled(host.read("S")) == twin
    content = saved(host)
    assert filled(FileHost("a.xlsx", content.getvalue()).read("S")) == twin
    # Read-only openpyxl relies on the order of rows and cells, and on the stated size of the sheet.
    rows = openpyxl.load_workbook(content, read_only=True)["S"].iter_rows(
        min_row=1, min_col=1, values_only=True
    )
    assert filled(rows).keys() == twin.keys()


@quick
@given(st.dictionaries(PLACES, NUMBERS | DATES, max_size=30), st.integers(1, 13), st.integers(0, 13))
def test_some_rows_read_as_they_do_among_all_rows(cells, first, more):
    host = blank()
    host.write([SheetEdit("S", cells=cells)])
    some = FileHost("a.xlsx", saved(host).getvalue()).read("S", first, first + more)
    wanted = {
        (row - first + 1, col): (cell, False)
        for (row, col), cell in cells.items()
        if first <= row <= first + more
    }
    assert filled(some) == wanted
