"""Finding cells by their values, for SUMIFS, COUNTIFS, MATCH and VLOOKUP."""

import fnmatch
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from warledger.calculator.operands import (
    Operand,
    Range,
    ShownError,
    UnsupportedError,
    is_number,
    loose_key,
    single,
    strict_key,
)
from warledger.cells import Value

ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_SIGN = re.compile("<=|>=|<>|<|>|=|")
_WILD = re.compile(r"[*?~]")


def _wildcards(pattern: str) -> Callable[[Value], bool]:
    shell = re.sub(r"~([*?~])|(\[)", lambda found: f"[{found[1] or found[2]}]", pattern.lower())
    match = re.compile(fnmatch.translate(shell)).match
    return lambda value: isinstance(value, str) and bool(match(value.lower()))


def _test(sign: str, wanted: str) -> Callable[[Value], bool]:
    """For the criteria that are not one plain value."""
    if not wanted and sign not in ORDERINGS:
        blanks = (None,) if sign else (None, "")
        return lambda value: (value in blanks) != (sign == "<>")
    key = loose_key(_typed(wanted))
    numeric = isinstance(key, tuple) and key[0] == 0
    if sign in ORDERINGS:
        if not numeric:
            raise UnsupportedError
        return lambda value: is_number(value) and ORDERINGS[sign](strict_key(value), key)
    if _WILD.search(wanted):
        matches = _wildcards(wanted)
        return lambda value: matches(value) != (sign == "<>")
    return lambda value: loose_key(value) != key or (numeric and not is_number(value))


def _typed(wanted: str) -> Value:
    if wanted.startswith("#") or re.fullmatch(r"[$£€]?[-+]?\d[\d.]*[,%/:-][\d.,%/:-]*", wanted):
        raise UnsupportedError
    return {"true": True, "false": False}.get(wanted.lower(), wanted)


def _meeting(cells: Range, criterion: Value) -> tuple[list[int], bool]:
    """The places that meet a criterion, and whether a blank cell would."""
    if not isinstance(criterion, str):
        return cells.places.get(loose_key(0 if criterion is None else criterion), []), False
    sign = _SIGN.findall(criterion)[0]
    wanted = criterion.removeprefix(sign)
    if wanted and sign in ("", "=") and not _WILD.search(wanted):
        return cells.places.get(loose_key(_typed(wanted)), []), False
    test = lru_cache(typed=True)(_test(sign, wanted))
    return [place for place, value in enumerate(cells.scan()) if test(value)], test(None)


def selection(*pairs: Operand, like: Operand = None) -> tuple[list[int], int]:
    """The places that meet every criterion, and how many more do in the empty rows below them.

    `pairs` is a range, its criterion, a range and so on. All have one shape, as has `like`.
    """
    ranges = [cells for cells in pairs[::2] if isinstance(cells, Range)]
    shaped = [cells for cells in (*ranges, like) if isinstance(cells, Range)]
    if (
        not pairs
        or len(ranges) * 2 != len(pairs)
        or len({(cells.height, cells.width) for cells in shaped}) > 1
    ):
        raise UnsupportedError
    used = max(len(cells.values) for cells in shaped)
    found, below = [], ranges[0].height * ranges[0].width - used
    for cells, criterion in zip(ranges, pairs[1::2], strict=True):
        try:
            wanted = single(criterion)
        except ShownError as error:
            raise UnsupportedError from error
        if (key := (wanted, isinstance(wanted, bool), used)) not in cells.matches:
            places, blanks_too = _meeting(cells, wanted)
            cells.matches[key] = {*places, *range(len(cells.values), used * blanks_too)}, blanks_too
        found.append(cells.matches[key][0])
        below *= cells.matches[key][1]
    return sorted(set.intersection(*sorted(found, key=len))), below


def position(wanted: Value, cells: Range) -> int:
    """Of the first exact match, counting from 0."""
    if isinstance(wanted, str) and _WILD.search(wanted):
        matches = _wildcards(wanted)
        places = [place for place, value in enumerate(cells.scan()) if matches(value)]
    else:
        alike = cells.places.get(loose_key(wanted), []) if wanted is not None else []
        places = [place for place in alike if strict_key(cells.values[place]) == strict_key(wanted)]
    if not places:
        raise ShownError("#N/A")
    return places[0]
