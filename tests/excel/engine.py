"""An xlwings engine over the model of Excel. xlwings' own Book, Sheet, Range and converters run on top.

Each member asks of Excel what xlwings' Windows engine asks, and every such call is counted.
"""

from datetime import datetime

import xlwings
from pyopenvba.interpreter._objects import VBAObject

from excel.model import COM_ERRORS, Excel, from_com, to_com
from warledger.hosts.excel import desk
from warledger.hosts.excel.host import ExcelHost


class Com:
    """An object of the model, as pywin32 would present it."""

    def __init__(self, inner, calls):
        self._inner, self._calls = inner, calls

    def __getattr__(self, name):
        if name in ("Range", "Run"):
            return lambda *args: self._ask(name, *args)
        return self._ask(name)

    def __call__(self, key):
        return self._ask("Item", key)

    def _ask(self, name, *args):
        self._calls.append(name)
        answer = 0 if name == "Hwnd" else self._inner.vba_get(name, list(map(from_com, args)))
        return Com(answer, self._calls) if isinstance(answer, VBAObject) else to_com(answer)


class Engine:
    name, type = "model", "desktop"

    @staticmethod
    def clean_value_data(data, datetime_builder, empty_as, number_builder, err_to_str):
        def clean(value):
            if value in ("", None) or type(value) is int:
                return empty_as
            return value.replace(tzinfo=None) if isinstance(value, datetime) else value

        return [list(map(clean, row)) for row in data]


xlwings.engines.add(xlwings.Engine(impl=Engine))


class App:
    engine = Engine

    def __init__(self, xl, session):
        self.api, self.session, self.pid = xl, session, xl.Hwnd

    def run(self, macro, args):
        return self.api.Run(macro, *args)

    def alert(self, prompt, title, buttons, mode, callback):
        self.session.alerts.append(prompt)
        return self.session.reply if buttons == "yes_no" else "ok"


class Book:
    def __init__(self, xl, session):
        self.api, self.session = xl, session

    name = property(lambda self: self.api.Name)
    app = property(lambda self: App(self.api.Application, self.session))

    def close(self):
        self.session.workbook.vba_get("Close", [False])

    @property
    def sheets(self):
        worksheets = self.api.Worksheets
        return lambda name: Sheet(worksheets(name), self.session)


class Sheet:
    def __init__(self, xl, session):
        self.api, self.session = xl, session

    def range(self, address, second=None):
        return Range(self.api.Range(address), self.session)


class Range:
    def __init__(self, xl, session):
        self.api, self.session = xl, session

    formula = property(lambda self: self.api.Formula)

    @property
    def raw_value(self):
        rows = self.api.Value
        if self.session.excel.target == "windows":
            return rows
        return [[_as_applescript(value) for value in row] for row in rows]


def _as_applescript(value):
    """An error looks like an empty cell."""
    return "" if value is None or (type(value) is int and value > COM_ERRORS) else value


class Session:
    """A workbook open in the model, with the calls made into Excel and the messages shown."""

    def __init__(self, path, target="windows"):
        self.excel = Excel(target)
        self.excel.on_press = lambda book, button, date: desk.press(self.book, button, date)
        self.workbook = self.excel.open(path)
        self.calls, self.alerts, self.reply = [], [], "yes"

    @property
    def book(self):
        return xlwings.Book(impl=Book(Com(self.workbook, self.calls), self))

    def host(self, **options):
        return ExcelHost(self.book, **options)

    def range(self, address):
        sheet, cells = address.split("!")
        return self.workbook.sheet_named(sheet).vba_get("Range", [cells])

    def __getitem__(self, address):
        return to_com(self.range(address).vba_get("Value"))

    def __setitem__(self, address, typed):
        """As the GM types it."""
        self.range(address).vba_set("Formula2", typed)

    def calculate(self):
        """The model calculates when a cell is read. Excel does so after each edit, and raises events."""
        self.excel.application.vba_get("Calculate")
