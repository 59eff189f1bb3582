"""Kinds of land and water."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Terrain:
    name: str
    food: float = 2
    """Subsistence from each family that farms."""
    land: bool = True
    water: bool = False
    open: bool = False
    rough: bool = False
    aliases: tuple[str, ...] = ()
    origin: str = ""


NO_TERRAIN = Terrain("")
_MIDDLE_ROLL = "house; food from SKM's blog"
"""The food rating is the median of the d10 table there."""

TERRAINS = (
    Terrain("Plains", 2, open=True, aliases=("Open", "Grass", "Grassland", "Fields"), origin=_MIDDLE_ROLL),
    Terrain("Forest", 1, rough=True, aliases=("Woods", "Trees", "Jungle"), origin="house"),
    Terrain("Hills", 1.5, rough=True, origin=_MIDDLE_ROLL),
    Terrain("Mountain", 0.5, rough=True, origin=_MIDDLE_ROLL),
    Terrain("Swamp", 0.5, aliases=("Marsh",), origin="house"),
    Terrain("Desert", 0.75, open=True, aliases=("Sand",), origin=_MIDDLE_ROLL),
    Terrain("Waste", 0.125, open=True, aliases=("Wasteland",), origin=_MIDDLE_ROLL),
    Terrain("Coast", 2, water=True, aliases=("Port",), origin=_MIDDLE_ROLL),
    Terrain("River", 2, water=True, origin=_MIDDLE_ROLL),
    Terrain("Sea", 0, land=False, water=True, aliases=("Water", "Ocean", "Lake"), origin="house"),
)
