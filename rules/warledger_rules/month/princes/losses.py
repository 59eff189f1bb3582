"""Which regiments a commander gives up."""

from collections.abc import Sequence
from typing import NamedTuple

from warledger_rules.regiments import Regiment, cost
from warledger_rules.rounding import exact


class Sacrifice(NamedTuple):
    """Its fields are in the order in which a commander weighs them."""

    spared: int = 0
    strength: float = 0
    cost: float = 0
    picked: tuple[int, ...] = ()


def least_loss(regiments: Sequence[tuple[Regiment, float]], owed: float) -> Sequence[int]:
    """Of regiments with their strengths, the indexes of the least painful set that pays what is owed."""
    if owed <= 0:
        return ()
    short, enough = {0.0: Sacrifice()}, []
    for index, (regiment, strength) in enumerate(regiments):
        for so_far in list(short.values()) if strength > 0 else ():
            spared, total = so_far.spared + regiment.base.spared, exact(so_far.strength + strength)
            larger = Sacrifice(spared, total, so_far.cost + cost(regiment), (*so_far.picked, index))
            if total >= owed:
                enough.append(larger)
            else:
                short[total] = min(larger, short.get(total, larger))
    return min(enough).picked if enough else range(len(regiments))
