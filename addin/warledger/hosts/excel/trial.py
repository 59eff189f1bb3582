"""The doctor's trial of a formula and a month, in a scratch workbook and an Excel of its own."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import xlwings

from warledger import actions
from warledger.cells import Formula, value_of
from warledger.functions import UPKEEP
from warledger.hosts import Host, SheetEdit
from warledger.hosts.excel.host import ExcelHost
from warledger.schema.start import START_SHEET
from warledger.template import new_workbook, sample
from warledger.values import text_of
from warledger.workbook.reading import read_workbook
from warledger_rules.house import Game
from warledger_rules.month import advance

_CURES = {
    "windows": "See that Excel lets add-ins run macros, in File, Options, Trust Center.",
    "mac": "Allow this terminal to control Excel, in System Settings, Privacy & Security, Automation.",
}


def try_in_excel(target: str, addin: Path, scratch: Path | None) -> Iterator[tuple[bool, str]]:
    """Whether each part went well, and a line that says so."""
    campaign = sample(Game.COMBINED)
    try:
        with TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder:
            # A Mac would stop to ask about macros, and its formulas need none.
            name, kind = ("trial.xlsm", "windows") if target == "windows" else ("trial.xlsx", "web")
            new_workbook(Path(folder, name), campaign, kind)
            with xlwings.App(visible=False) as app:
                if target == "windows":  # An Excel that a program starts there opens no add-ins.
                    app.api.Workbooks.Open(str(addin))
                book = app.books.open(Path(folder, name))
                host = ExcelHost(book)
                yield _try_formula(host, UPKEEP.call(campaign.book, "Knight", 10), _CURES[target])
                yield _try_month(host)
                book.close()
    except Exception as error:  # COM and AppleScript each raise errors of their own.
        yield False, f"The trial in Excel stopped: {error}. {_CURES[target]}"


def _try_formula(host: Host, expected: object, cure: str) -> tuple[bool, str]:
    formula, row = '=UPKEEP("Knight",10)', host.last_row(START_SHEET) + 2
    host.write([SheetEdit(START_SHEET, cells={(row, 1): Formula(formula)})])
    result = value_of(host.read(START_SHEET, row, row)[0][0])
    if result == expected:
        return True, f"Excel worked out {formula}."
    return False, f"In Excel, {formula} gave {text_of(result)}. {cure}"


def _try_month(host: Host) -> tuple[bool, str]:
    expected, _ = advance(read_workbook(host).campaign)
    actions.advance(host)
    played = read_workbook(host).campaign
    if (played.date, played.realms, played.units) == (expected.date, expected.realms, expected.units):
        return True, "Excel played a month of the sample."
    return False, 'Excel did not keep the month as it was played. Close the file and use "warledger advance".'
