"""Answers the worksheet functions, by the house rules of the right document.

LibreOffice does not tell a Basic function which document called it. So calls are answered for the document
that was last focused or changed, and one that turns out to have been the caller is calculated again.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uno
import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.util import XModifyListener

from .calls import fill_gaps, has_calls
from .document import Document
from .link import Child, LinkError

# Calc takes a NaN that carries an error's number for that error.
BAD_ARGUMENT, NO_ANSWER = (struct.unpack("d", struct.pack("Q", 0x7FF8 << 48 | n))[0] for n in (519, 32767))
MOST_ROUNDS = 3
"""Of calculating again because the rules have changed. A rule of =RAND() changes every time."""


class Listener(unohelper.Base, XModifyListener, XCallback):
    def __init__(self, action: Any) -> None:
        self._action = action

    def modified(self, event: Any) -> None:
        self._action()

    notify = modified

    def disposing(self, event: Any) -> None:
        pass


class Book:
    """An open document, and what is known of it."""

    def __init__(self, model: Any) -> None:
        self.model, self.key = model, model.RuntimeUID
        self.sheets: list[str] = []
        self.rule_cells = model.createInstance("com.sun.star.sheet.SheetCellRanges")
        self.rules_edited = False
        self.unsettled = True
        """Some cells may be waiting to be calculated."""
        self.trusted = False
        """Every result has been calculated since the file was opened."""
        self.rounds = 0


class Calculation:
    def __init__(self, command: list[str], functions: list[str], start_sheet: str) -> None:
        self._command, self._functions, self._start_sheet = command, functions, start_sheet
        self._worker: Child | None = None
        self._books: dict[str, Book] = {}
        self._current: Book | None = None
        self._busy = self._zero_given = False
        self._calls = 0
        self._guessed = False
        """Whether a call has been answered since the last event, and so perhaps for the wrong document."""

    def call(self, name: str, arguments: tuple[Any, ...]) -> Any:
        self._calls += 1
        self._guessed = self._guessed or not self._busy
        if 0 in arguments and not self._zero_given:
            self._zero_given = True
            _soon(self._fill_gaps)
        try:
            rows = self._ask("functions.call", self._current and self._current.key, name, arguments)
        except LinkError:
            return NO_ANSWER
        results = tuple(tuple(BAD_ARGUMENT if value is None else value for value in row) for row in rows)
        return results[0][0] if len(results) == len(results[0]) == 1 else results

    def used_rows(self) -> int:
        """How much of a whole column is worth passing on."""
        documents = [Document(book.model) for book in self._books.values()]
        return 1 + max((each.last_cell(sheet)[0] for each in documents for sheet in each.sheets()), default=0)

    def notice(self, event: str, model: Any) -> None:
        if event == "OnUnload":
            if self._books.pop(model.RuntimeUID, None) is self._current:
                self._current = None
            return
        book = self._books.get(model.RuntimeUID)
        if book and event == "OnFocus":
            self._guessed = False
        self._attend(book or self._watch(model))

    def refresh(self, model: Any) -> None:
        """Leaves no result stale. Calc keeps those that a file came with, whoever last changed it."""
        self.notice("OnFocus", model)
        book = self._books[model.RuntimeUID]
        _keeping_modified(model, model.calculate if book.trusted else model.calculateAll)
        book.trusted = True

    @contextmanager
    def editing(self, model: Any) -> Iterator[None]:
        """Many changes to one document, which is looked at again only after the last."""
        book = self._books[model.RuntimeUID]
        self._attend(book)
        self._busy = True
        try:
            yield
        finally:
            self._busy = False
            self._attend(book)

    def _watch(self, model: Any) -> Book:
        book = self._books[model.RuntimeUID] = Book(model)

        def calculate_again() -> None:
            if book.key in self._books:
                self._attend(book, misled=True)

        def rules_edited() -> None:
            book.rules_edited = True
            if self._guessed and book is not self._current:
                # A hard recalculation ends here, and Calc ignores a second one until it is over.
                _soon(calculate_again)
            self._attend(book)

        def edited() -> None:
            book.unsettled, book.rounds = True, 0
            self._attend(book)

        book.rule_cells.addRangeAddress(model.Sheets.getByIndex(0).RangeAddress, False)
        book.rule_cells.addModifyListener(Listener(rules_edited))
        model.addModifyListener(Listener(edited))
        return book

    def _attend(self, book: Book, misled: bool = False) -> None:
        if self._busy:
            return
        self._busy = True
        try:
            misled = misled or (self._guessed and book is not self._current)
            if book is not self._current:
                self._settle()
                self._current = book
            just_opened, calls = not book.sheets, self._calls
            # Saved results follow the rules already, unless reading the rules has set a calculation off.
            changed = self._learn_rules(book) and not (just_opened and calls == self._calls)
            book.rounds = book.rounds + 1 if changed else 0
            if (misled or 0 < book.rounds <= MOST_ROUNDS) and has_calls(book.model, self._functions):
                _keeping_modified(book.model, book.model.calculateAll)
                book.rules_edited = False
        finally:
            self._busy = self._guessed = False
        self._fill_gaps()

    def _settle(self) -> None:
        """Calc puts off cells that are out of sight. They must not wait for another document's rules."""
        book = self._current
        if book and book.unsettled and book.model.isAutomaticCalculationEnabled():
            book.unsettled = False
            if self._worker and has_calls(book.model, self._functions):
                _keeping_modified(book.model, book.model.calculate)

    def _learn_rules(self, book: Book) -> bool:
        """Whether they have changed."""
        document = Document(book.model)
        before, book.sheets = book.sheets, document.sheets()
        edited, book.rules_edited = book.rules_edited or before != book.sheets, False
        names = {name.strip().lower() for name in before + book.sheets}
        if not edited or self._start_sheet.lower() not in names:
            return False
        with suppress(LinkError):
            changed, sheets = self._ask("functions.learn", book.key, offering={"document": document})
            for name in sheets:
                book.rule_cells.addRangeAddress(book.model.Sheets.getByName(name).RangeAddress, True)
            return bool(changed)
        return False

    def _fill_gaps(self) -> None:
        if self._zero_given and self._current and not self._busy:
            self._zero_given = False
            fill_gaps(self._current.model, self._functions)

    def _ask(self, *message: Any, offering: dict[str, Any] | None = None) -> Any:
        self._worker = self._worker or Child(self._command)
        return self._worker.call(*message, offering=offering)


def _keeping_modified(model: Any, calculate: Any) -> None:
    modified = model.isModified()
    calculate()
    if model.isModified() and not modified:
        model.setModified(False)


def _soon(action: Any) -> None:
    """Cells cannot be changed in the middle of a calculation."""
    context = uno.getComponentContext()
    queue = context.ServiceManager.createInstanceWithContext("com.sun.star.awt.AsyncCallback", context)
    queue.addCallback(Listener(action), None)
