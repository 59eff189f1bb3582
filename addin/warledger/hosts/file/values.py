"""One cell's markup, to and from its value."""

import math
import re
from collections.abc import Callable
from copy import deepcopy
from datetime import datetime, time
from functools import cached_property, lru_cache

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.datetime import from_excel, from_ISO8601, to_excel

from warledger.cells import UNCALCULATED, CellError, Value
from warledger.hosts.file.markup import MAIN, is_plain, markup_of, plain_tree, serialise, text_of
from warledger.hosts.file.package import Package
from warledger.memo import Memo

_STYLE = re.compile(r'\ss="([0-9]+)"')
_TYPE = re.compile(r'\st="(\w+)"')
_VALUE = re.compile(r"<v(?:\s[^<>]*)?(?<!/)>([^<]*)")
_RUN = re.compile(r"<rPh\s[^<>]*>\s*<t[^<>]*>|<t(?:\s[^<>]*)?(?<!/)>([^<]*)")
_SHORT_DATE = "14"
_REMEMBERED = 4096


def style_in(attributes: str) -> str:
    style = _STYLE.search(attributes)
    return style[1] if style else "0"


def _number(text: str) -> Value:
    if text.isdecimal() and len(text) < 16:
        return int(text)
    number = float(text)
    if not math.isfinite(number):
        return CellError("#NUM!")
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _rich_text(markup: str) -> str:
    """The text of every run, without the pronunciation guides."""
    return "".join(map(text_of, _RUN.findall(markup)))


class Values:
    """Reads and writes values, given the workbook's shared strings, number formats and first date."""

    def __init__(self, package: Package, workbook: str, epoch: datetime) -> None:
        self._package = package
        self._workbook = workbook
        self._epoch = epoch
        self._by_type: dict[str, Callable[[str], Value]] = {
            "n": Memo(_number).__getitem__,
            "s": Memo(self._shared_string).__getitem__,
            "str": text_of,
            "inlineStr": text_of,
            "b": lambda text: text in ("1", "true"),
            "e": lambda text: CellError(text_of(text)),
            "d": lambda text: self._date(str(self._serial(from_ISO8601(text)))),
        }
        self.readers = Memo(self._reader)
        """By a cell's attributes, the function that reads the text of its `<v>`."""
        self.read_again = lru_cache(_REMEMBERED)(self.read)
        """A sheet repeats its texts. This reads each once, and keeps one copy of it."""
        self._date_styles: dict[str, str] = {}

    @cached_property
    def _strings(self) -> list[bytes]:
        """Left as markup until asked for: most of them belong to the history sheets."""
        xml = self._package.read(self._package.links(self._workbook, "sharedStrings")[0].part)
        return re.split(rb"<si\b", xml if is_plain(xml) else serialise(plain_tree(xml)))[1:]

    @cached_property
    def _dated(self) -> set[str]:
        """The styles that show a number as a date or a time."""
        dated = set()
        for link in self._package.links(self._workbook, "styles"):
            styles = self._package.tree(link.part)
            codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
            for custom in styles.iterfind(f"{MAIN}numFmts/{MAIN}numFmt"):
                codes[custom.get("numFmtId", "")] = custom.get("formatCode", "")
            for index, style in enumerate(styles.iterfind(f"{MAIN}cellXfs/{MAIN}xf")):
                if is_date_format(codes.get(style.get("numFmtId", "0"), "")):
                    dated.add(str(index))
        return dated

    def _shared_string(self, index: str) -> str:
        return _rich_text(self._strings[int(index)].decode())

    def _serial(self, moment: object) -> float:
        return float(to_excel(moment, self._epoch))  # type: ignore[no-untyped-call]

    def _date(self, text: str) -> Value:
        try:
            moment = from_excel(float(text), self._epoch)
        except (OverflowError, ValueError):
            return _number(text)
        return datetime.combine(self._epoch, moment) if isinstance(moment, time) else moment

    def _reader(self, attributes: str) -> Callable[[str], Value]:
        kind = _TYPE.search(attributes)
        if kind and kind[1] != "n":
            return self._by_type[kind[1]]
        return self._date if style_in(attributes) in self._dated else self._by_type["n"]

    def read(self, attributes: str, content: str) -> Value:
        if "<is" in content:
            return _rich_text(content)
        value = _VALUE.search(content)
        if value and value[1]:
            return self.readers[attributes](value[1])
        return "" if 't="str"' in attributes and "<v" in content else None

    def result(self, value: Value) -> tuple[str, str]:
        """The type attribute and the `<v>` that store a number, or any result of a formula."""
        if isinstance(value, str):
            return ' t="str"', f"<v>{markup_of(value)}</v>"
        if isinstance(value, bool):
            return ' t="b"', f"<v>{value:d}</v>"
        if isinstance(value, CellError):
            return ("", "") if value == UNCALCULATED else (' t="e"', f"<v>{markup_of(value.code)}</v>")
        number = self._serial(value) if isinstance(value, datetime) else value or 0
        return "", f"<v>{number}</v>"

    def constant(self, value: Value) -> tuple[str, str]:
        if value is None:
            return "", ""
        if isinstance(value, str):
            space = ' xml:space="preserve"' if value != value.strip() or "\n" in value else ""
            return ' t="inlineStr"', f"<is><t{space}>{markup_of(value)}</t></is>"
        return self.result(value)

    def date_style(self, style: str) -> str:
        """`style` if it shows dates, or else a copy of it that does."""
        if style in self._dated:
            return style
        if style not in self._date_styles:
            with self._package.editing(self._package.links(self._workbook, "styles")[0].part) as root:
                styles = root.findall(f"{MAIN}cellXfs")[0]
                copy = deepcopy(styles[int(style)])
                copy.attrib.update({"numFmtId": _SHORT_DATE, "applyNumberFormat": "1"})
                self._date_styles[style] = str(len(styles))
                self._dated.add(str(len(styles)))
                styles.append(copy)
                styles.set("count", str(len(styles)))
        return self._date_styles[style]
