"""The dialogs of one LibreOffice window."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uno
from com.sun.star.awt.MessageBoxButtons import BUTTONS_OK, BUTTONS_YES_NO
from com.sun.star.awt.MessageBoxResults import YES
from com.sun.star.awt.MessageBoxType import INFOBOX, QUERYBOX
from com.sun.star.ui.dialogs.TemplateDescription import FILEOPEN_SIMPLE


class Screen:
    def __init__(self, context: Any, frame: Any) -> None:
        self._context, self._frame, self._window = context, frame, frame.ContainerWindow

    def finish_typing(self) -> None:
        """A click on a toolbar leaves a half-typed cell as it is, and the month would not see it."""
        helper = self._create("com.sun.star.frame.DispatchHelper")
        helper.executeDispatch(self._frame, ".uno:AcceptFormula", "", 0, ())

    @contextmanager
    def waiting(self) -> Iterator[None]:
        status = self._frame.createStatusIndicator()
        status.start("Warledger is at work", 1)
        try:
            yield
        finally:
            status.end()

    def tell(self, text: str) -> None:
        self._message(INFOBOX, BUTTONS_OK, text)

    def ask(self, question: str) -> bool:
        return bool(self._message(QUERYBOX, BUTTONS_YES_NO, question) == YES)

    def pick_file(self, title: str) -> str | None:
        picker = self._picker("FilePicker", title, FILEOPEN_SIMPLE)
        return uno.fileUrlToSystemPath(picker.getSelectedFiles()[0]) if picker.execute() else None

    def pick_folder(self, title: str) -> str | None:
        picker = self._picker("FolderPicker", title)
        return uno.fileUrlToSystemPath(picker.getDirectory()) if picker.execute() else None

    def _message(self, kind: Any, buttons: int, text: str) -> Any:
        box = self._window.Toolkit.createMessageBox(self._window, kind, buttons, "Warledger", text)
        try:
            return box.execute()
        finally:
            box.dispose()

    def _picker(self, kind: str, title: str, *arguments: Any) -> Any:
        picker = self._create(f"com.sun.star.ui.dialogs.{kind}", *arguments)
        picker.setTitle(title)
        return picker

    def _create(self, service: str, *arguments: Any) -> Any:
        services = self._context.ServiceManager
        return services.createInstanceWithArgumentsAndContext(service, arguments, self._context)
