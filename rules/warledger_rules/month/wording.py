"""Small turns of phrase that the chronicle and the battle accounts share."""

from warledger_rules.rounding import figure

ODD_PLURALS = {"man": "men", "hex": "hexes", "family": "families", "levy": "levies", "enemy": "enemies"}


def counted(number: float, thing: str) -> str:
    """`1 florin`, `2 florins`."""
    return f"{figure(number)} {thing if number == 1 else ODD_PLURALS.get(thing, thing + 's')}"
