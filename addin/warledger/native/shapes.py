"""How Python's values look in a formula, which has no empty arrays and no arrays within arrays.

- A list is a column below a first row that means nothing. A tuple is a row.
- An entry of a table, such as a troop type, is its row's number, plus its table's `first_entry`.
- Any other record is a text with one character for each field. Its last field may be a list.
"""

from collections.abc import Iterable
from typing import Any, get_origin, get_type_hints

from warledger.native.notation import call
from warledger.schema.rulebook import REGIMENTS, TERRAIN, TROOPS, UPGRADES

TABLES = {table.record: table for table in (TROOPS, TERRAIN, REGIMENTS, UPGRADES)}
MOST_ENTRIES = 10_000
_ZERO = 256


def first_entry(record: type) -> int:
    """This number itself stands for the record with no name and every default, such as no terrain."""
    return list(TABLES).index(record) * MOST_ENTRIES


def as_list(items: Iterable[str]) -> str:
    return call("VSTACK", 0, *items)


def fold(items: str, start: str, so_far: str, at: str, step: str) -> str:
    """`step` once for each row `at` of the list called `items`, with the last result as `so_far`."""
    body = call("IF", f"{at}=1", so_far, step)
    return call("REDUCE", start, f"SEQUENCE(ROWS({items}))", call("LAMBDA", so_far, at, body))


def packed(record: type, values: Iterable[str]) -> str:
    pairs = zip(get_type_hints(record).values(), values, strict=True)
    pieces = [call("_wl_pack", value) if get_origin(hint) else _letter(value) for hint, value in pairs]
    return "(" + "&".join(pieces) + ")"


def unpacked(record: type, value: str, field: str) -> tuple[str, Any]:
    """A field of a packed record, and its type."""
    hints = get_type_hints(record)
    hint, place = hints[field], list(hints).index(field) + 1
    if get_origin(hint):
        return call("_wl_unpack", value, place), hint
    return f"({_number(value, place)}{'=1' if hint is bool else ''})", hint


def _letter(number: str) -> str:
    return f"UNICHAR({_ZERO}+{number})"


def _number(text: str, place: object) -> str:
    return f"UNICODE(MID({text}, {place}, 1))-{_ZERO}"


DEFINITIONS = {
    "pack": f"""LAMBDA(items,
        {fold("items", '""', "so_far", "at", "so_far&" + _letter("INDEX(items, at, 1)"))})""",
    "unpack": f"""LAMBDA(record, place, MAP(SEQUENCE(LEN(record)-place+2, 1, place-1),
        LAMBDA(at, IF(at<place, 0, {_number("record", "at")}))))""",
    "count": f"""LAMBDA(items, wanted,
        {fold("items", "0", "so_far", "at", "so_far+(INDEX(items, at, 1)=wanted)")})""",
    "range": "LAMBDA(start, stop, SEQUENCE(MAX(0, stop-start)+1, 1, start-1))",
    # Excel counts an emoji as two characters, the second of which has a code from 56320 to 57343.
    "letters": """LAMBDA(word, REDUCE(0, SEQUENCE(LEN(word)), LAMBDA(so_far, at,
        LET(point, IFERROR(UNICODE(MID(word, at, 2)), IFERROR(UNICODE(MID(word, at, 1)), 56320)),
            IF(INT(point/1024)=55, so_far, VSTACK(so_far, UNICHAR(point)))))))""",
}
