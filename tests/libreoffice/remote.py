"""Works a running LibreOffice for `office.py`. It runs in LibreOffice's Python, which alone has `uno`."""

import sys
from contextlib import suppress

import uno
from com.sun.star.accessibility.AccessibleRole import PUSH_BUTTON, TABLE
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import DisposedException
from com.sun.star.sheet import TableFilterField
from com.sun.star.sheet.FilterConnection import AND
from com.sun.star.sheet.FilterOperator import EQUAL
from com.sun.star.util import CloseVetoException

pipe, folder = sys.argv[1:]
sys.path.append(folder)

from extension.document import Document  # noqa: E402
from extension.link import Link, LinkError  # noqa: E402


def properties(**values):
    return tuple(PropertyValue(name, 0, value, 0) for name, value in values.items())


class Remote:
    def __init__(self):
        self.books, self.frames, self.book = {}, {}, None

    def connect(self):
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        try:
            self.context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            return False
        self.desktop = self.create("frame.Desktop")
        return True

    def create(self, service):
        return self.context.ServiceManager.createInstanceWithContext(f"com.sun.star.{service}", self.context)

    def quit(self):
        with suppress(DisposedException):
            self.desktop.terminate()

    def open(self, path, hidden):
        url = uno.systemPathToFileUrl(path) if path else "private:factory/scalc"
        self.books[path] = self.desktop.loadComponentFromURL(url, "_blank", 0, properties(Hidden=hidden))
        self.frames[path] = self.books[path].CurrentController.Frame
        self.choose(path)

    def choose(self, path):
        self.book = self.books[path]

    def still_open(self):
        return list(self.books)

    def try_closing(self, path):
        """While a button is finishing its work, its window refuses, and closes when that is done."""
        try:
            with suppress(DisposedException):
                self.frames[path].close(False)
        except CloseVetoException:
            return False
        del self.books[path], self.frames[path]
        return True

    def save(self):
        self.book.store()

    def cells(self, sheet, cells):
        return self.book.Sheets.getByName(sheet).getCellRangeByName(cells)

    def enter(self, sheet, cells, text):
        if ":" in cells:
            self.cells(sheet, cells).setArrayFormula(text)
        else:
            self.cells(sheet, cells).setFormula(text)

    def keep_only(self, table, text):
        """Filters the table by its first column."""
        cells = self.book.DatabaseRanges.getByName(table).ReferredCells
        descriptor = cells.createFilterDescriptor(True)
        descriptor.ContainsHeader = True
        descriptor.setFilterFields((TableFilterField(AND, 0, EQUAL, False, 0, text),))
        cells.filter(descriptor)

    def select(self, sheet, cell):
        self.book.CurrentController.select(self.cells(sheet, cell))

    def start_of(self, sheet, cell):
        """Where its text begins on the screen, while the sheet is not scrolled."""
        window = self.book.CurrentController.Frame.ComponentWindow
        grid = next(each for each in descendants(window.AccessibleContext) if each.AccessibleRole == TABLE)
        address = self.cells(sheet, cell).CellAddress
        part = grid.getAccessibleCellAt(address.Row, address.Column).AccessibleContext
        return part.LocationOnScreen.X + 30, middle(part)[1]

    def selected(self):
        return self.book.CurrentSelection.AbsoluteName

    def recalculate(self):
        self.book.calculateAll()

    def evaluate(self, expression):
        """For what only one test needs. `book` is the chosen document."""
        return eval(expression, {"book": self.book, "office": self, "uno": uno})

    def button(self, label):
        """The middle of a toolbar button, on the screen."""
        for toolbar in self.book.CurrentController.Frame.LayoutManager.Elements:
            if "warledger" in toolbar.ResourceURL:
                for each in descendants(toolbar.RealInterface.AccessibleContext):
                    if each.AccessibleRole == PUSH_BUTTON and each.AccessibleName.strip() == label:
                        return middle(each)
        return None

    def dialog(self):
        """All the text of Warledger's message, if there is one."""
        toolkit = self.create("awt.Toolkit")
        for index in range(toolkit.TopWindowCount):
            window = toolkit.getTopWindow(index)
            if window.isVisible() and window.AccessibleContext.AccessibleName == "Warledger":
                return "\n".join(map(text_of, descendants(window.AccessibleContext)))
        return None


def middle(part):
    corner, size = part.LocationOnScreen, part.Size
    return corner.X + size.Width // 2, corner.Y + size.Height // 2


def text_of(part):
    return getattr(part, "Text", None) or part.AccessibleName


def descendants(part):
    yield part
    for index in range(part.AccessibleChildCount):
        yield from descendants(part.getAccessibleChild(index).AccessibleContext)


class ChosenDocument:
    def __getattr__(self, method):
        return getattr(Document(remote.book), method)


remote = Remote()
with suppress(LinkError):
    Link(sys.stdin.buffer, sys.stdout.buffer).serve({"office": remote, "document": ChosenDocument()})
