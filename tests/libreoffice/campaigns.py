"""Sample workbooks for these tests, and the places of their cells."""

from warledger.cells import column_letters
from warledger.template import new_workbook, sample
from warledger_rules.house import Game


def sample_file(path, game=Game.COMBINED):
    new_workbook(path, sample(game), "libreoffice")
    return path


def beside(host, sheet, text, header=None):
    """The cell to the right of the text, or in its row under the header."""
    rows = host.read(sheet)
    row, line = next((row, line) for row, line in enumerate(rows, 1) if text in line)
    return f"{column_letters(rows[0].index(header) + 1 if header else line.index(text) + 2)}{row}"


def add_sheet(office):
    office.evaluate("book.Sheets.insertNewByName('Mine', book.Sheets.Count)")
