"""Before a workbook is saved, replaces or removes each stored result that is no longer true."""

from collections.abc import Collection

from lxml import etree

from warledger.calculator.results import Calculator
from warledger.cells import UNCALCULATED, Formula, Value
from warledger.hosts.file.markup import MAIN
from warledger.hosts.file.patch import Patch
from warledger.hosts.file.stored import StoredBook

Results = dict[tuple[int, int], Value]

_CHART_CACHES = ("{*}numCache", "{*}strCache", "{*}multiLvlStrCache", "{*}dlblRangeCache", "{*}lvl")
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


def stale_results(book: StoredBook, calculator: Calculator, ours: Collection[str]) -> dict[str, Results]:
    """The results to store, by sheet. One that is not of `ours` changes only if it shows a stale result."""
    results = {}
    for sheet in book.sheets():
        if book.sheet(sheet).has_formulas:
            changed = calculator.changed_results(sheet, 1, book.read(sheet))
            if changed and (sheet in ours or _shows_any(book, sheet, changed)):
                results[sheet] = changed
    return results


def store_results(book: StoredBook, results: dict[str, Results]) -> None:
    for sheet, changed in results.items():
        patch = Patch(book.sheet(sheet), min(changed)[0], max(changed)[0])
        for (row, column), value in changed.items():
            patch.set_result(row, column, value)
        book.replace(patch.apply())


def _shows_any(book: StoredBook, sheet: str, places: Results) -> bool:
    grid = book.read(sheet)
    stored = (
        cell for row, column in places for cells in grid[row - 1 : row] for cell in cells[column - 1 : column]
    )
    return any(
        cell.value is not UNCALCULATED if isinstance(cell, Formula) else cell is not None for cell in stored
    )


def calculate_on_opening(book: StoredBook) -> None:
    with book.package.editing(book.part) as root:
        if root.find(f"{MAIN}calcPr") is None:
            before = [child for child in root if etree.QName(child).localname in _BEFORE_CALCULATION]
            before[-1].addnext(etree.Element(f"{MAIN}calcPr"))
        root.findall(f"{MAIN}calcPr")[0].set("fullCalcOnLoad", "1")


def clear_chart_caches(book: StoredBook, calculator: Calculator) -> None:
    """A chart keeps a copy of its cells. Without one, it is drawn from the cells themselves."""
    for part in book.charts():
        with book.package.editing(part) as chart:
            for formula in list(chart.iter("{*}f")):
                caches = list(formula.itersiblings(*_CHART_CACHES))
                # A chart writes its own workbook as [0].
                if caches and calculator.is_disturbed("=" + (formula.text or "").replace("[0]!", "")):
                    holder = next(formula.iterancestors())
                    holder[:] = [child for child in holder if child not in caches]
