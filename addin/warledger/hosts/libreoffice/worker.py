"""The process that the extension starts, to answer worksheet functions or to do a button's work."""

import sys
from contextlib import suppress
from dataclasses import astuple, fields
from typing import Any

from warledger.cells import CellError
from warledger.errors import HostError, WorkbookError
from warledger.functions import FUNCTIONS
from warledger.hosts.libreoffice.extension.link import Link, LinkError
from warledger.hosts.libreoffice.host import LibreOfficeDesk, LibreOfficeHost
from warledger.schema.start import DATE
from warledger.workbook.rulebook import read_rulebook
from warledger.workbook.start import read_start
from warledger_rules.rulebook import STANDARD, Rulebook


class Functions:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._books: dict[str, Rulebook | None] = {}
        """By document. None while its rules have a problem."""

    def learn(self, document: str) -> tuple[bool, list[str]]:
        """Reads a document's rules. Says whether they have changed, and which sheets hold them."""
        host, before = LibreOfficeHost(self._link), self._books.get(document, STANDARD)
        book = None
        try:
            with suppress(WorkbookError, HostError):
                book = read_rulebook(host)
        finally:  # Whatever went wrong, errors are better than results by the wrong rules.
            self._books[document] = book
        return _contents(book) != _contents(before), sorted(host.sheets_read)

    def call(self, document: str, name: str, arguments: list[Any]) -> list[list[Any]]:
        """Rows of results, with None for an error."""
        book = self._books.get(document, STANDARD)
        while arguments and arguments[-1] is None:
            arguments.pop()
        with suppress(ValueError):
            if book:
                result = FUNCTIONS[name].call(book, *arguments)
                rows = result if isinstance(result, list) else [[result]]
                return [[None if isinstance(each, CellError) else each for each in row] for row in rows]
        return [[None]]


class Toolbar:
    def __init__(self, link: Link) -> None:
        self._host, self._desk = LibreOfficeHost(link), LibreOfficeDesk(link)

    def press(self, name: str) -> None:
        from warledger.buttons import BUTTONS, press

        question, date = next(each.question for each in BUTTONS if each.name == name), ""
        with suppress(WorkbookError, HostError):  # The button itself says what is wrong.
            date = str(read_start(self._host).value(DATE)) if question else ""
        if not date or self._desk.ask(question.format(date=date)):
            press(name, self._host, self._desk, date)


def _contents(book: Rulebook | None) -> dict[str, object]:
    """In a form that can be compared: a rulebook, and its rules, are equal only to themselves."""
    if book is None:
        return {}
    return {each.name: getattr(book, each.name) for each in fields(book)} | {"rules": astuple(book.rules)}


def main() -> None:
    link = Link(sys.stdin.buffer, sys.stdout.buffer)
    sys.stdout = sys.stderr  # A stray print must not get into the pipe.
    with suppress(LinkError):
        link.serve({"functions": Functions(link), "toolbar": Toolbar(link)})


if __name__ == "__main__":
    main()
