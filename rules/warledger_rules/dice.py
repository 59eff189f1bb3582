"""Dice that depend on the campaign's seed and a key alone, so that no recalculation ever rerolls them.

No intermediate value passes 15 digits, so a spreadsheet formula gets the same die.
"""

PRIME = 16_777_199
"""One less than it is not a multiple of 3, so cubing shuffles the numbers below it and loses none."""


def stir(state: int, number: int) -> int:
    mixed = (state * 48_271 + number + 1_234_567) % PRIME
    return mixed * mixed % PRIME * mixed % PRIME


def roll(seed: int, key: str, die: int = 1, sides: int = 6) -> int:
    """The die with that number among those that the key names."""
    state = stir(0, seed % PRIME)
    for letter in key.lower():
        state = stir(state, ord(letter))
    # The seed goes in at both ends, or a player could find its one small state from past dice.
    return stir(stir(stir(state, seed // PRIME), die), 0) % sides + 1


def roll_total(seed: int, key: str, dice: int, sides: int) -> int:
    return sum(roll(seed, key, die, sides) for die in range(1, dice + 1))
