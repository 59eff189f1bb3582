"""The operators, and the few spreadsheet functions that a GM's sums are likely to use."""

import decimal
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from warledger.calculator.criteria import ORDERINGS, position, selection
from warledger.calculator.operands import (
    Operand,
    Range,
    ShownError,
    UnsupportedError,
    checked,
    is_number,
    number,
    rounded,
    single,
    strict_key,
    text,
    truth,
)
from warledger.cells import CellError, Value

_LONGEST_TEXT = 32_767


def _arithmetic(calculate: Callable[[float, float], float], left: Value, right: Value) -> float:
    try:
        result = calculate(number(left), number(right))
    except ZeroDivisionError:
        raise ShownError("#DIV/0!") from None
    except OverflowError:
        raise ShownError("#NUM!") from None
    if not math.isfinite(result):
        raise ShownError("#NUM!")
    return result


def _add(left: float, right: float) -> float:
    """A spreadsheet makes 0.1 + 0.2 - 0.3 exactly 0."""
    return 0.0 if math.isclose(left, -right, rel_tol=1e-15) else left + right


def _power(base: float, exponent: float) -> float:
    if (base == 0 and exponent <= 0) or (base < 0 and exponent % 1):
        raise UnsupportedError
    return math.pow(base, exponent)


def _equal(left: Value, right: Value) -> bool:
    if left is None or right is None:
        return not (left or right)
    if isinstance(left, str) and isinstance(right, str):
        return left.lower() == right.lower()
    return strict_key(left) == strict_key(right)


def _ordered(sign: str, left: Value, right: Value) -> bool:
    if _equal(left, right):
        return "=" in sign
    if all(isinstance(value, str | None) for value in (left, right)):
        raise UnsupportedError  # The order of text depends on the GM's locale.
    return ORDERINGS[sign](strict_key(left), strict_key(right))


def _join(*parts: Value) -> str:
    joined = "".join(map(text, parts))
    if len(joined) > _LONGEST_TEXT:
        raise ShownError
    return joined


def _round(mode: str, value: Value, digits: Value = 0) -> float:
    exact, places = decimal.Decimal(f"{number(value):.15g}"), int(number(digits))
    if abs(places) > 300:
        raise UnsupportedError
    return float(exact.scaleb(places).to_integral_value(mode).scaleb(-places))


def _numbers_among(values: Iterable[Value]) -> list[float]:
    return [
        value if type(value) is int else number(value)
        for value in values
        if type(value) is int or is_number(checked(value))
    ]


def _numbers(*operands: Operand) -> Iterator[float]:
    """Text and blanks in cells are passed over."""
    for operand in operands:
        if isinstance(operand, Range):
            yield from _numbers_among(operand.scan())
        elif isinstance(operand, str):
            raise UnsupportedError  # Excel adds "12", and LibreOffice refuses it.
        else:
            yield number(operand)


def _average(*operands: Operand) -> float:
    numbers = list(_numbers(*operands))
    return _arithmetic(operator.truediv, sum(numbers), len(numbers))


def _range(operand: Operand) -> Range:
    if not isinstance(operand, Range):
        raise UnsupportedError
    return operand


def _count(counts: Callable[[Value], bool], *operands: Operand) -> int:
    return sum(counts(value) for operand in operands for value in _range(operand).scan())


def _sum_ifs(cells: Operand, *pairs: Operand) -> float:
    values, (places, _) = _range(cells).values, selection(*pairs, like=cells)
    _range(cells).budget.spend(len(places))
    return sum(_numbers_among(values[place] for place in places if place < len(values)))


def _count_ifs(*pairs: Operand) -> int:
    places, blanks = selection(*pairs)
    return len(places) + blanks


def _sum_product(*operands: Operand) -> float:
    ranges = [_range(operand) for operand in operands]
    if len({(cells.height, cells.width) for cells in ranges}) != 1:
        raise ShownError
    columns = [[number(v) if is_number(checked(v)) else 0 for v in cells.scan()] for cells in ranges]
    return sum(map(math.prod, zip(*columns, strict=False)))


def _truths(*operands: Operand) -> list[bool]:
    truths = []
    for operand in operands:
        if isinstance(operand, Range):
            truths += [truth(v) for v in operand.scan() if not isinstance(checked(v), str | None)]
        else:
            truths.append(truth(operand))
    if not truths:
        raise ShownError
    return truths


def _index(operand: Operand, row: Operand, column: Operand = None) -> Range:
    cells = _range(operand)
    down, across = int(number(row)), int(number(column))
    if column is None and cells.height == 1:
        down, across = 1, down
    elif column is None and cells.width == 1:
        across = 1
    if down < 1 or across < 1:
        raise UnsupportedError
    if down > cells.height or across > cells.width:
        raise ShownError("#REF!")
    return Range.of([[cells.at(down - 1, across - 1)]])


def _match(wanted: Operand, operand: Operand, mode: Operand = 1) -> int:
    cells = _range(operand)
    if number(mode) or min(cells.height, cells.width) > 1:
        raise UnsupportedError
    return position(single(wanted), cells) + 1


def _look_up(wanted: Operand, table: Operand, column: Operand, roughly: Operand = True) -> Value:
    cells = _range(table)
    if truth(roughly) or not 1 <= number(column) <= cells.width:
        raise UnsupportedError
    return cells.at(position(single(wanted), cells.column(0)), int(number(column)) - 1)


ON_VALUES: dict[str, Callable[..., Value]] = {
    "+": partial(_arithmetic, _add),
    "-": partial(_arithmetic, lambda left, right: _add(left, -right)),
    "*": partial(_arithmetic, operator.mul),
    "/": partial(_arithmetic, operator.truediv),
    "^": partial(_arithmetic, _power),
    "%": lambda value: number(value) / 100,
    "&": _join,
    "=": _equal,
    "<>": lambda left, right: not _equal(left, right),
    **{sign: partial(_ordered, sign) for sign in ORDERINGS},
    "ABS": lambda value: abs(number(value)),
    "CONCATENATE": _join,
    "FALSE": lambda: False,
    "HYPERLINK": lambda link, *label: label[0] if label else link,
    "INT": lambda value: float(math.floor(rounded(number(value)))),
    "NOT": lambda value: not truth(value),
    "ROUND": partial(_round, decimal.ROUND_HALF_UP),
    "ROUNDDOWN": partial(_round, decimal.ROUND_DOWN),
    "ROUNDUP": partial(_round, decimal.ROUND_UP),
    "TRUE": lambda: True,
}
"""Each argument is one value."""

ON_RANGES: dict[str, Callable[..., Operand]] = {
    "AND": lambda *operands: all(_truths(*operands)),
    "AVERAGE": _average,
    "COUNT": partial(_count, is_number),
    "COUNTA": partial(_count, lambda value: value is not None),
    "COUNTIF": lambda cells, criterion: _count_ifs(cells, criterion),
    "COUNTIFS": _count_ifs,
    "INDEX": _index,
    "MATCH": _match,
    "MAX": lambda *operands: max(_numbers(*operands), default=0),
    "MIN": lambda *operands: min(_numbers(*operands), default=0),
    "OR": lambda *operands: any(_truths(*operands)),
    "ROWS": lambda cells: _range(cells).height,
    "SUM": lambda *operands: sum(_numbers(*operands)),
    "SUMIF": lambda cells, criterion, summed=None: _sum_ifs(summed or cells, cells, criterion),
    "SUMIFS": _sum_ifs,
    "SUMPRODUCT": _sum_product,
    "VLOOKUP": _look_up,
}
"""A reference arrives as a range, even one to a single cell."""

TESTS: dict[str, Callable[[Value], bool]] = {
    "ISBLANK": lambda value: value is None,
    "ISNUMBER": is_number,
    "ISTEXT": lambda value: isinstance(value, str),
    "ISERROR": lambda value: isinstance(value, CellError),
}
"""An error arrives as a value."""

SUBTOTALS = {1: "AVERAGE", 2: "COUNT", 3: "COUNTA", 4: "MAX", 5: "MIN", 9: "SUM"}
