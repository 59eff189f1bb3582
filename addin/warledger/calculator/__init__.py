"""Works out plain formulas and Warledger's own functions without a spreadsheet.

It is not a spreadsheet engine. Wherever a spreadsheet might answer differently, it gives no answer.
Start at `results.Calculator`.
"""

from collections.abc import Collection

from warledger.cells import UNCALCULATED, CellError, Formula
from warledger.errors import Problem
from warledger.hosts import Host


def explain_errors(host: Host, skip: Collection[str] = ()) -> list[Problem]:
    """A warning with the cause, for each formula that shows an error from one of Warledger's functions."""
    failing = [
        (sheet, row, column)
        for sheet in host.sheets()
        if sheet not in skip
        for row, cells in enumerate(host.read(sheet), 1)
        if Formula in map(type, cells)
        for column, cell in enumerate(cells, 1)
        if isinstance(cell, Formula) and isinstance(cell.value, CellError) and cell.value != UNCALCULATED
    ]
    if not failing:
        return []
    from warledger.calculator.results import Calculator

    # A closed file has a calculator already, which also knows its defined names.
    calculator: Calculator = getattr(host, "calculator", None) or Calculator(host)
    return [Problem(*spot, cause, warning=True) for spot in failing if (cause := calculator.cause(*spot))]
