"""Hex geometry. An id is a column and a row of equal width, as text: `0304`, or `100101` on a big map."""

from functools import lru_cache
from typing import NamedTuple

from warledger_rules.house import Rules


class Place(NamedTuple):
    column: int
    row: int


def hex_id(column: int, row: int, digits: int = 2) -> str:
    return f"{column:0{digits}}{row:0{digits}}"


def place(hex: str) -> Place:
    digits = len(hex) // 2
    return Place(int(hex[:digits]), int(hex[digits:]))


def slanted_row(spot: Place, rules: Rules) -> int:
    """The row, counted along the line of hexes that runs down and to the right."""
    return spot.row - (spot.column + (0 if rules.even_columns_high else 1)) // 2


def steps(start: Place, end: Place, rules: Rules) -> int:
    across = end.column - start.column
    down = slanted_row(end, rules) - slanted_row(start, rules)
    return max(abs(across), abs(down), abs(across + down))


def distance(start: str, end: str, rules: Rules) -> int:
    return steps(place(start), place(end), rules)


@lru_cache(maxsize=1 << 17)
def around(hex: str, even_columns_high: bool) -> tuple[str, ...]:
    """The ids of the six hexes that touch this one, whether or not the map has them."""
    (column, row), digits = place(hex), len(hex) // 2
    beside = row - 1 if (column % 2 == 0) == even_columns_high else row + 1
    spots = [(column, row - 1), (column, row + 1)]
    spots += [(side, height) for side in (column - 1, column + 1) for height in (row, beside)]
    return tuple(sorted(hex_id(*spot, digits) for spot in spots))
