"""What Excel on Windows calls through xlwings' COM server: every worksheet function, and the buttons.

Values pass raw. xlwings' own reading would make a blank of an error, and is slow on a long column.
"""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from typing import Any

import xlwings

from warledger.cells import CellError, Grid, Value
from warledger.errors import HostError, WorkbookError
from warledger.functions import FUNCTIONS
from warledger.functions.declaration import BAD_ARGUMENT, Function, Rows
from warledger.hosts import SheetEdit
from warledger.hosts.excel.survey import Surveyed, read_survey
from warledger.hosts.excel.values import value_from
from warledger.workbook.rulebook import read_rulebook
from warledger_rules.rulebook import Rulebook

RULEBOOKS: dict[int, Rulebook | None] = {}
"""By the add-in's key for each workbook. None while its rules have a problem."""


class SentSheets(Surveyed):
    """The sheets that the add-in has sent, as a host."""

    def __init__(self, survey: str, grids: Sequence[Any]) -> None:
        self._survey = read_survey(survey)
        self._grids = dict(zip(self._survey, map(_rows, grids), strict=True))

    def read(self, sheet: str, first: int = 1, last: int | None = None) -> Grid:
        return [list(row) for row in self._grids[sheet][first - 1 : last]]

    def write(self, edits: Sequence[SheetEdit]) -> None:
        raise HostError("A formula cannot change the workbook.")


@xlwings.func
@xlwings.arg("grids", "raw")
def learn(key: int, survey: str, *grids: object) -> bool:
    """Take in a workbook's rules, and say whether they have changed."""
    try:
        rulebook = read_rulebook(SentSheets(survey or "", grids))
    except WorkbookError:
        rulebook = None
    changed = _contents(RULEBOOKS.get(key)) != _contents(rulebook)
    RULEBOOKS[key] = rulebook
    return changed


@xlwings.sub
def press(button: str, date: str) -> bool:
    """xlwings takes the return type for a converter, and has none for None."""
    from warledger.hosts.excel import desk  # The first formula need not wait for the month.

    desk.press(xlwings.Book.caller(), button, date or "")
    return True


def _contents(rulebook: Rulebook | None) -> dict[str, Any]:
    return vars(rulebook) | {"rules": vars(rulebook.rules)} if rulebook else {}


def _udf(function: Function) -> Callable[..., Any]:
    def udf(workbook: int, *args: Any) -> list[list[Any]]:
        rulebook = RULEBOOKS[workbook]
        try:
            result = function.call(rulebook, *map(_argument, args)) if rulebook else BAD_ARGUMENT
        except (ValueError, ArithmeticError):
            result = BAD_ARGUMENT
        # The server unwraps a single cell. Without this wrapping it would flatten a single row as well.
        return [[[list(map(_sent, row)) for row in result] if isinstance(result, list) else _sent(result)]]

    kind = Parameter.POSITIONAL_OR_KEYWORD
    declared = [
        Parameter(each.name, kind, default=None if each.optional else Parameter.empty)
        for each in function.parameters
    ]
    udf.__name__, udf.__doc__, udf.__annotations__ = function.name, function.help, {}
    udf.__signature__ = Signature([Parameter("workbook", kind), *declared])  # type: ignore[attr-defined]
    xlwings.arg("workbook", "raw", vba="KeyOf(book)")(udf)
    for each in function.parameters:
        xlwings.arg(each.name, "raw", doc=each.help)(udf)
    return xlwings.ret("raw")(udf)


def _argument(raw: Any) -> Value | Rows:
    return _rows(raw) if isinstance(raw, tuple) else value_from(raw)


def _rows(raw: Any) -> Rows:
    """COM gives one cell bare, and an array constant of one row flat."""
    cells = raw if isinstance(raw, tuple) else (raw,)
    return [list(map(value_from, row)) for row in (cells if isinstance(cells[0], tuple) else [cells])]


def _sent(value: Value) -> Any:
    """COM would send a large whole number as a kind that 32-bit Excel lacks."""
    if isinstance(value, CellError):
        return BAD_ARGUMENT.code
    return float(value) if type(value) is int else value


globals().update({name: _udf(function) for name, function in FUNCTIONS.items()})
