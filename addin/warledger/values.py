"""Reading what a GM typed. A cell and a function's argument of the same kind are read the same way."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from math import isfinite
from typing import Any, Protocol

from warledger.cells import UNCALCULATED, CellError, Value
from warledger_rules.dates import MONTH_NAMES, Date
from warledger_rules.hexes import Place
from warledger_rules.names import Catalogue, fold, tidy, unknown
from warledger_rules.rounding import figure

LARGEST = 1e12
UNITS = (
    *("gp", "g", "gold", "florin", "florins", "fl", "men", "man", "soldier", "soldiers", "xp", "families"),
    *("month", "months", "parcel", "parcels"),
)
MINUS_SIGNS = "\u2212\u2010\u2011\u2012\u2013\u2014"
YES_WORDS, NO_WORDS = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0")
_NUMBER = re.compile(rf"([+-]?) ?([0-9., ']*?[0-9]\.?) ?(%|(?:{'|'.join(UNITS)})\.?)?")
_MINUS_SIGNS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
# Each way to write digits, with its decimal mark. The first that fits is taken, so 1,200 is a thousand.
_NOTATIONS = (
    (re.compile(r"\d*\.?\d*"), "."),
    (re.compile(r"[1-9]\d{0,2}([, '])\d{3}(\1\d{3})*(\.\d*)?"), "."),
    (re.compile(r"\d*,\d+|[1-9]\d{0,2}([. '])\d{3}(\1\d{3})*(,\d+)?"), ","),
)
_SCIENTIFIC = re.compile(r"-?[0-9](\.[0-9]+)?e[+-][0-9]{2}")
_POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Kind(Protocol):
    def read(self, value: Value, known: Any) -> Any:
        """What a value that is not blank means, or a ValueError that tells the GM what to type.

        `known` is whatever names are looked up in: a rulebook, or the campaign that is being read.
        """


def is_blank(value: Value) -> bool:
    return value is None or (isinstance(value, str) and not value[:1].isalnum() and not tidy(value))


def read(kind: Kind, value: Value, known: Any) -> Any:
    if value == UNCALCULATED:
        raise ValueError(
            "this formula has no result yet. Open and save the workbook in a spreadsheet, or type the value."
        )
    if isinstance(value, CellError):
        raise ValueError(f"the cell shows the error {value.code}. Mend its formula, or type the value.")
    return kind.read(value, known)


def text_of(value: Value) -> str:
    """A value as the GM typed it. A unit called 7 is stored as a number."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return value.date().isoformat()
    return "" if value is None else tidy(value.code if isinstance(value, CellError) else str(value))


@dataclass(frozen=True)
class Text:
    def read(self, value: Value, known: Any) -> str:
        return text_of(value)


@dataclass(frozen=True)
class AsTyped:
    """A value whose kind depends on its row."""

    def read(self, value: Value, known: Any) -> Value:
        return value


@dataclass(frozen=True)
class Number:
    low: float = 0
    high: float = LARGEST
    whole: bool = False

    def read(self, value: Value, known: Any) -> float:
        if isinstance(value, str):
            value = self._from_text(value)
        if isinstance(value, bool) or not isinstance(value, int | float):
            what = "a date" if isinstance(value, datetime) else text_of(value).upper()
            raise ValueError(f"this is {what}, not a number. Set the cell's format to General and retype it.")
        if value > self.high:
            raise ValueError(f"this is too much. The most is {figure(self.high)}.")
        if value < self.low or not isfinite(value):
            raise ValueError(f"this is too little. The least is {figure(self.low)}.")
        if self.whole and abs(value - round(value)) > 1e-9:
            raise ValueError(
                f"{text_of(value)} is not a whole number. Type {int(value)} or {int(value) + 1}."
            )
        return round(value) if self.whole else float(value)

    def _from_text(self, text: str) -> float:
        plain = fold(text[:100]).translate(_MINUS_SIGNS)
        if _SCIENTIFIC.fullmatch(plain):
            return float(plain)
        if match := _NUMBER.fullmatch(plain):
            sign, digits, unit = match.groups()
            if _POINT_OR_THOUSANDS.fullmatch(digits) and ("." in digits or self.high < 1000):
                big, small = re.sub("[.,]", "", digits), digits.replace(",", ".").rstrip("0").rstrip(".")
                raise ValueError(
                    f'"{tidy(text)}" could mean {big} or {small}. Type it as a number, not text.'
                )
            for notation, point in _NOTATIONS:
                if notation.fullmatch(digits):
                    number = float(sign + re.sub(rf"[^0-9{point}]", "", digits).replace(",", "."))
                    return number / 100 if unit == "%" else number
        raise ValueError(f'"{tidy(text)[:80]}" is not a number. Type digits, such as 12 or 0.5.')


@dataclass(frozen=True)
class YesNo:
    def read(self, value: Value, known: Any) -> bool:
        word = fold(text_of(value))
        if word in YES_WORDS:
            return True
        if word in NO_WORDS:
            return False
        raise ValueError(f'"{text_of(value)[:80]}" is neither Yes nor No. Type one of them.')


@dataclass(frozen=True)
class Choice:
    """One of a fixed list of words."""

    what: str
    options: Sequence[str]

    @cached_property
    def _catalogue(self) -> Catalogue[str]:
        return Catalogue(self.what, {str(option): option for option in self.options})

    def read(self, value: Value, known: Any) -> str:
        return self._catalogue.find(text_of(value))


@dataclass(frozen=True)
class Lookup:
    """An entry of one of the rulebook's lists, such as `troops`."""

    catalogue: str

    def read(self, value: Value, known: Any) -> Any:
        return getattr(known, self.catalogue).find(text_of(value))


@dataclass(frozen=True)
class Phrase:
    """Text that a rule reads, such as a regiment's description."""

    reader: Callable[[str, Any], Any]

    def read(self, value: Value, known: Any) -> Any:
        return self.reader(text_of(value), known)


@dataclass(frozen=True)
class HexPlace:
    """A hex typed as `0304`, 304, `03.04` or `3, 4`, or as `100101` on a big map."""

    def read(self, value: Value, known: Any) -> Place:
        if isinstance(value, datetime):
            raise ValueError(
                "the spreadsheet has made this hex a date. Format the cell as Text and retype it, like 0304."
            )
        text = text_of(value).lstrip("'#")
        if isinstance(value, float) and value % 1 and abs(value * 100 - round(value * 100)) < 1e-6:
            text = f"{value:.2f}"  # 03.10 arrives as 3.1
        if match := re.fullmatch(r"([0-9]{1,3}) ?[-.,/: ] ?([0-9]{1,3})", text):
            return Place(int(match[1]), int(match[2]))
        if re.fullmatch(r"[0-9]{1,6}", text):
            return Place(*divmod(int(text), 100 if len(text) <= 4 else 1000))
        raise ValueError(f'"{text[:80]}" is not a hex. Type its column and then its row, like 0304.')


@dataclass(frozen=True)
class Month:
    """`March 1203`, `Mar 1203` or `1203-03`. A spreadsheet makes a date of a year after 1899."""

    def read(self, value: Value, known: Any) -> Date:
        if isinstance(value, datetime):
            return Date(value.year, value.month)
        text = text_of(value)
        if (match := re.fullmatch(r"([0-9]{3,6})-([0-9]{1,2})", text)) and 1 <= int(match[2]) <= 12:
            return Date(int(match[1]), int(match[2]))
        if match := re.fullmatch(r"([^\W\d]{3,})[.,]? ?([0-9]{1,6})", text):
            for number, name in enumerate(MONTH_NAMES, 1):
                if name.lower().startswith(match[1].lower()):
                    return Date(int(match[2]), number)
            raise unknown("month", match[1], MONTH_NAMES)
        raise ValueError(f'"{text[:80]}" is not a month. Type one like March 1203.')
