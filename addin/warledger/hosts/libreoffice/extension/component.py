"""The one service that LibreOffice calls: for its events, the toolbar's buttons and the Basic functions."""

from __future__ import annotations

import json
from contextlib import closing
from pathlib import Path
from typing import Any

import unohelper
from com.sun.star.sheet import XFunctionAccess
from com.sun.star.task import XJob

from .calculation import Calculation
from .document import Document
from .library import lend_functions
from .link import Child, LinkError
from .screen import Screen

SETTINGS = json.loads(Path(__file__).with_name("settings.json").read_text("utf-8"))
BUTTON = "Warledger-"

calculation = Calculation(SETTINGS["worker"], SETTINGS["functions"], SETTINGS["start"])
pressed: list[str] = []


class Warledger(unohelper.Base, XJob, XFunctionAccess):
    def __init__(self, context: Any) -> None:
        self._context = context

    def callFunction(self, name: str, arguments: tuple[Any, ...]) -> Any:
        return calculation.call(name, arguments) if name else calculation.used_rows()

    def execute(self, arguments: tuple[Any, ...]) -> None:
        environment = _by_name(_by_name(arguments)["Environment"])
        event, model = environment["EventName"], environment.get("Model")
        if event.startswith(BUTTON):
            self._press(event[len(BUTTON) :], environment["Frame"])
        elif event == "OnStartApp":
            lend_functions(self._context, SETTINGS["basic"])
        elif model and model.supportsService("com.sun.star.sheet.SpreadsheetDocument"):
            calculation.notice(event, model)

    def _press(self, button: str, frame: Any) -> None:
        if pressed:
            return
        pressed.append(button)
        model, screen = frame.Controller.Model, Screen(self._context, frame)
        try:
            screen.finish_typing()
            calculation.refresh(model)
            document = Document(model, lambda: calculation.editing(model))
            with screen.waiting(), closing(Child(SETTINGS["worker"])) as worker:
                worker.call("toolbar.press", button, offering={"document": document, "screen": screen})
        except LinkError as error:
            screen.tell(str(error))
        finally:
            pressed.clear()


def _by_name(values: tuple[Any, ...]) -> dict[str, Any]:
    return {each.Name: each.Value for each in values}


g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(Warledger, SETTINGS["service"], (SETTINGS["service"],))
