"""Names that a table can say aloud."""

from collections.abc import Iterator
from itertools import count, product
from random import Random

_FIRST = (
    *("Ald", "Bren", "Cal", "Dun", "Esk", "Fal", "Gar", "Hal", "Ist", "Jor", "Kel", "Lor", "Mor"),
    *("Nor", "Ost", "Pel", "Quen", "Ros", "Sar", "Tor", "Ul", "Var", "Wen", "Yar", "Zel"),
)
_MIDDLE = ("a", "en", "i", "or", "el", "an", "is", "o")
_LAST = (
    *("mark", "dale", "wick", "holm", "ford", "gard", "mere", "stead"),
    *("moor", "vale", "burg", "fell", "haven", "ton", "by", "reach"),
)


def place_names(chance: Random) -> Iterator[str]:
    """Endless, never the same twice, and the short ones first."""
    used = set()
    for syllables in count():
        names = ["".join(parts) for parts in product(_FIRST, *[_MIDDLE] * syllables, _LAST)]
        chance.shuffle(names)
        for name in names:
            if name not in used:
                used.add(name)
                yield name


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
