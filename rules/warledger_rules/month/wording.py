"""Small turns of phrase that the chronicle and the battle accounts share."""

from functools import lru_cache

from warledger_rules.rounding import figure

ODD_PLURALS = {"man": "men", "hex": "hexes", "family": "families", "levy": "levies", "enemy": "enemies"}


def counted(number: float, thing: str) -> str:
    """`1 florin`, `2 florins`."""
    return f"{figure(number)} {thing if number == 1 else ODD_PLURALS.get(thing, thing + 's')}"


@lru_cache(maxsize=4096)
def factor(number: float) -> str:
    """Exact enough for a reader to check the sum: `2/3`, `1.125`."""
    for thirds in (1, 2):
        if abs(number - thirds / 3) < 1e-9:
            return f"{thirds}/3"
    return f"{round(number, 4):g}"


def listed(names: list[str]) -> str:
    """`A, B and C`."""
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
