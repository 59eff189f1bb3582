"""Rounding that ignores the specks of binary arithmetic: -0.9 + 0.3 + 0.3 + 0.3 must count as 0."""

from functools import lru_cache
from math import ceil, copysign, floor


def exact(number: float) -> float:
    """Most numbers are whole, and `round` is slow. Adding 0.0 turns -0.0 into 0.0."""
    return (round(number, 9) if number % 1 else number) + 0.0


def round_down(number: float) -> int:
    return floor(exact(number))


def round_up(number: float) -> int:
    return ceil(exact(number))


@lru_cache(maxsize=8192)
def figure(number: float) -> str:
    """A number as a sentence shows it: `1,237.5`. A half rounds away from zero, as it does in a cell."""
    return f"{round(number + copysign(1e-9, number), 2) + 0.0:,.2f}".rstrip("0").rstrip(".")
