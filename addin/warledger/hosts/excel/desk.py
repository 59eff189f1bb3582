"""A press of a button in Excel, and the GM's screen there."""

import atexit
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import gettempdir

import xlwings
from filelock import FileLock

from warledger import buttons
from warledger.hosts.excel.host import ExcelHost, HalfWritten

TITLE = "Warledger"
FILE_PICKER, FOLDER_PICKER = 3, 4


class ExcelDesk:
    def __init__(self, app: xlwings.App) -> None:
        self._app = app

    def tell(self, text: str) -> None:
        self._app.alert(text, TITLE, mode="info")

    def ask(self, question: str) -> bool:
        return bool(self._app.alert(question, TITLE, buttons="yes_no") == "yes")

    def pick_file(self, title: str) -> Path | None:
        return self._choose("file", title) if sys.platform == "darwin" else self._pick(FILE_PICKER, title)

    def pick_folder(self, title: str) -> Path | None:
        return self._choose("folder", title) if sys.platform == "darwin" else self._pick(FOLDER_PICKER, title)

    def _pick(self, kind: int, title: str) -> Path | None:
        dialog = self._app.api.FileDialog(kind)
        dialog.Title, dialog.AllowMultiSelect = title, False
        return Path(dialog.SelectedItems.Item(1)) if dialog.Show() else None

    def _choose(self, kind: str, title: str) -> Path | None:
        lines = ["on run words_", "activate", f"POSIX path of (choose {kind} with prompt (item 1 of words_))"]
        command = ["osascript", "-e", "\n".join([*lines, "end run"]), title]
        chosen = subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout
        return Path(chosen.removesuffix("\n")) if chosen else None


def press(book: xlwings.Book, button: str, date: str, editable: bool = False) -> None:
    host = ExcelHost(book, editable=editable)
    desk = ExcelDesk(host.app)
    try:
        buttons.press(button, host, desk, date)
    except HalfWritten as error:
        desk.tell(f"{error}\n\nSome cells were changed and could not be put back. Close without saving.")
    except Exception as error:  # Excel would show a traceback on Windows, and nothing on a Mac.
        desk.tell(f'Warledger could not finish. Type "warledger doctor" in a terminal.\n\n{error}')


def press_on_mac(*coded: str) -> None:
    """The workbook's name, the button and the date, as the add-in's Coded writes them."""
    name, button, date = (bytes.fromhex(each).decode("utf-16-be") for each in coded)
    # On leaving, xlwings would run any open workbook's macro that is called CleanUp.
    atexit.unregister(import_module("xlwings._xlmac").cleanup)
    app = xlwings.apps.active
    if app is None:  # Excel was quit meanwhile.
        return
    try:
        # Excel does not wait for Python here, so a second press waits for the first.
        with FileLock(Path(gettempdir(), "warledger-press.lock")):
            press(app.books[name], button, date, editable=True)
    finally:
        app.status_bar = False
