"""A stand-in for Excel that runs the add-in's own VBA: pyOpenVBA's interpreter and its model of Excel.

The model reads written text as if it were typed, and misplaces a block that is written under a filter.
What it lacks is added here: a project for each file, functions in cells, and a few members.
"""

import re
from datetime import UTC
from decimal import Decimal
from weakref import WeakKeyDictionary

from pyopenvba import ExcelFile
from pyopenvba._a1 import Area
from pyopenvba.apps.excel import ExcelApplication, _events, _model, _tables, _visible
from pyopenvba.apps.excel._bridge import ExcelBridge
from pyopenvba.apps.excel._engine_book import model_value, scalar
from pyopenvba.formula._calc import nodes
from pyopenvba.formula._calc import values as calculated
from pyopenvba.formula._calc.evaluator import Context
from pyopenvba.interpreter import _values as vba
from pyopenvba.interpreter._objects import MemberSpec, VBAObject, member, method
from pyopenvba.interpreter._runtime import Interpreter

from warledger.functions import FUNCTIONS
from warledger.hosts.excel import udfs
from warledger.hosts.excel.addin import addin_modules
from warledger.hosts.excel.macros import ADDIN

COM_ERRORS = -2146828288
ADDIN_FOLDER = "C:\\XLSTART"
_EXCELS = WeakKeyDictionary()


def to_com(value):
    """A VBA value as pywin32 hands it to Python."""
    if isinstance(value, vba.VBAArray):
        items = list(map(to_com, value.items))
        height = value.bounds[0][1] - value.bounds[0][0] + 1
        return tuple(items if value.dimensions == 1 else (tuple(items[row::height]) for row in range(height)))
    if isinstance(value, vba.VBAErrorValue):
        return COM_ERRORS + value.number
    if isinstance(value, vba.VBADate):
        return value.to_datetime().replace(tzinfo=UTC)
    for kind, plain in ((vba.VBAInt, int), (vba.VBACurrency, Decimal)):
        if isinstance(value, kind):
            return plain(value)
    return None if value is vba.EMPTY or value is vba.NULL else value


def from_com(value):
    if isinstance(value, list | tuple):
        items = [from_com(each) for column in zip(*value, strict=True) for each in column]
        return vba.VBAArray([(0, len(value) - 1), (0, len(value[0]) - 1)], items=items)
    return vba.EMPTY if value is None else value


class Server(VBAObject):
    """Calls the functions as xlwings' COM server does. The Wine tests use the real one."""

    def __init__(self, excel):
        self.excel, self.calls, self.alive = excel, [], True

    @method
    def CallUDF(self, module=None, name=None, args=None, book=None):
        if not self.alive:
            raise vba.error(462)
        self.calls.append((name, to_com(args)))
        if name == "press":
            return self.excel.on_press(book, *to_com(args))
        result = getattr(udfs, name)(*to_com(args))
        return from_com(result[0][0] if name in FUNCTIONS else result)


class Project(ExcelBridge):
    """What one file's macros see."""

    def __init__(self, excel, book, modules):
        super().__init__(excel.application)
        self.excel, self.book, self.interpreter = excel, book, Interpreter(self)
        for name, code in modules.items():
            kind = "document" if name == "ThisWorkbook" else "standard"
            self.interpreter.add_module(_runnable(code), name=name, kind=kind)
        if "ThisWorkbook" in modules:
            self.interpreter.bind_document("ThisWorkbook", book)

    def global_object(self, name):
        supplied = {"thisworkbook": self.book, "testexcel": self.excel}
        return supplied[name] if name in supplied else super().global_object(name)

    def has(self, procedure):
        return self.interpreter.find_procedure(procedure)[0] is not None


class Excel(VBAObject):
    """With the add-in for `target` open, unless that is None."""

    def __init__(self, target="windows"):
        self.model = ExcelApplication()
        self.application = self.model.application
        self.application.interpreter = self
        _EXCELS[self.application] = self
        self.target, self.projects, self.addin = target, {}, None
        self.caller = vba.VBAErrorValue(2023)
        self.servers, self.scripts, self.filtered_tables, self.links, self.help = [], [], set(), [], {}
        self.python_starts, self.on_press = True, None
        if target:
            self._open_addin()

    def _open_addin(self):
        book = self.model.add_workbook()
        book.name, book.path = ADDIN, ADDIN_FOLDER
        outside = "Function StartPython() As Object\nSet StartPython = TestExcel.Serve()\nEnd Function"
        script = "Sub AppleScriptTask(script, handler, text)\nTestExcel.Script script, handler, text\nEnd Sub"
        modules = addin_modules(self.target) | {"WarledgerServer": f"{outside}\n{script}"}
        self.addin = self.projects[book] = Project(self, book, modules)

    @method
    def Serve(self):
        self.servers.append(Server(self))
        if not self.python_starts:
            raise vba.error(1000, "Python process exited.")
        return self.servers[-1]

    @method
    def Script(self, script=None, handler=None, text=None):
        self.scripts.append((script, handler, text))

    def open(self, path):
        book = self.model.open_workbook(path)
        if path.suffix == ".xlsm":
            with ExcelFile(path) as file:
                ours = {
                    name: code for name, code in file.vba_modules().items() if name.startswith("Warledger")
                }
            self.projects[book] = Project(self, book, ours)
        return book

    def run(self, macro, args=()):
        """Application.Run, which names the file, or a click on a button of the active workbook."""
        file, _, procedure = macro.rpartition("!")
        project = self.addin if file == ADDIN else self.projects[self.application.active_book]
        return project.interpreter.run(procedure, args)

    def clock(self):
        return self.model.interpreter.clock()

    def stop_calculating(self, book):
        """The model's calculation is too slow for a large campaign, or native formulas."""
        book.calculator._built = True
        book.calculator.rebuild = book.calculator.calculate_all = book.calculator.remember = lambda *args: (
            None
        )
        book.calculator.value_of = lambda sheet, *place, force=False: _held(book.sheet_named(sheet), place)

    def dialogs(self):
        return [shown[1] for project in self.projects.values() for shown in project.interpreter.dialogs]

    def answer_cell(self, context, node, otherwise):
        book = context.book.book
        project = next(
            (each for each in (self.projects.get(book), self.addin) if each and each.has(node.function)), None
        )
        if project is None:
            return otherwise(context, node)
        args = [_argument(book, context, each) for each in node.args]
        outer, self.caller = (
            self.caller,
            book.sheet_named(context.sheet).vba_get("Cells", [context.row, context.column]),
        )
        try:
            result = project.interpreter.run(node.function, args)
        finally:
            self.caller = outer
        if not isinstance(result, vba.VBAArray):
            return scalar(result)
        height = result.bounds[0][1] + 1
        return calculated.Array([list(map(scalar, result.items[row::height])) for row in range(height)])


def _runnable(code):
    """Without the few words that the interpreter does not know."""
    code = code.replace('Environ("HOME")', '"/home"')
    return re.sub(r"^Attribute .*|WithEvents ", "", code, flags=re.MULTILINE).replace("#If Mac", "#If True")


def _held(sheet, place):
    return sheet.cells_[place].value if place in sheet.cells_ else vba.EMPTY


def _argument(book, context, node):
    if isinstance(node, nodes.Missing):
        return vba.MISSING
    value = context.evaluate(node)
    if isinstance(value, calculated.Reference):
        areas = [Area(each.top, each.left, each.bottom, each.right, each.sheet) for each in value.areas]
        return _model.Range(book.sheet_named(areas[0].sheet), areas)
    if isinstance(value, calculated.Array):
        return from_com(value.rows)
    return vba.VBAErrorValue(2042) if value == calculated.NA else model_value(value)


class TableFilter(VBAObject):
    def __init__(self, table):
        self.table = table

    @member
    def FilterMode(self):
        return self.table.name in _EXCELS[self.table.sheet.book.application].filtered_tables


def _add(kind, name, getter, *parameters):
    kind.vba_add_member(MemberSpec(name, "method", getter, parameters=parameters))


def _calculate_full(application):
    for book in application.workbooks_.books:
        book.calculator.rebuild()
        book.calculator.calculate_all()


def _links(book, kind):
    links = _EXCELS[book.application].links
    return vba.VBAArray([(1, len(links))], items=list(links)) if links else vba.EMPTY


def _change_link(book, old, new, kind):
    links = _EXCELS[book.application].links
    links[links.index(old)] = new


def _describe(application, macro, description, category, arguments):
    _EXCELS[application].help[macro] = (description, to_com(arguments))


def _patch(owner, name):
    def replace(function):
        original = getattr(owner, name)
        setattr(owner, name, lambda *args, **named: function(original, *args, **named))

    return replace


_add(_model.Application, "Caller", lambda application: _EXCELS[application].caller)
_add(_model.Application, "CalculateFull", _calculate_full)
_add(_model.Application, "AutoCorrect", lambda application: vba.NOTHING)
_add(
    _model.Application, "MacroOptions", _describe, "Macro", "Description", "Category", "ArgumentDescriptions"
)
_model.Application.vba_add_member(MemberSpec("EnableCancelKey", "property", setter=lambda self, value: None))
_add(_model.Workbook, "IsAddin", lambda book: book.name == ADDIN)
_add(_model.Workbook, "LinkSources", _links, "Type")
_add(_model.Workbook, "ChangeLink", _change_link, "Name", "NewName", "Type")
_add(_tables.ListObject, "AutoFilter", lambda view: TableFilter(view.table))


@_patch(Context, "_call")
def _call(original, context, node):
    excel = _EXCELS.get(context.book.book.application)
    return (
        excel.answer_cell(context, node, original)
        if excel and node.function in FUNCTIONS
        else original(context, node)
    )


@_patch(_visible, "filtering")
def _filtering(original, sheet):
    excel = _EXCELS.get(sheet.book.application)
    return original(sheet) or bool(
        excel and any(table.name in excel.filtered_tables for table in sheet.tables)
    )


@_patch(_events, "_both")
def _raise_event(original, sheet, event, args):
    excel = _EXCELS.get(sheet.book.application)
    if excel and excel.target == "windows" and event in ("Change", "Calculate") and _events._on(sheet.book):
        excel.addin.interpreter.run(f"ThisWorkbook.watched_Sheet{event}", [sheet, *args])
    original(sheet, event, args)


@_patch(_model.Range, "_values")
def _values(original, block, raw):
    """Excel gives every cell that is asked for, where the model stops at the last one in use."""
    assert block.first.rows < 1_000_000, "a whole column was read"
    block.bounded = lambda: block.first
    return original(block, raw=raw)
