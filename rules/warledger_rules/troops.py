"""Troop types and their skills. Prices and ratings are for one man."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    requires: str = ""
    origin: str = ""


@dataclass(frozen=True, slots=True)
class Troop:
    name: str
    ar: float = 0
    dr: float = 0
    pay: float = 0
    hire_gold: float = 0
    hire_resource: float = 0
    """0 where Resource cannot buy the type."""
    speed: float = 1
    subsistence: float = 0
    resource: float = 0
    loss_order: float = 99
    """The lowest type present takes the most losses."""
    skills: tuple[str, ...] = ()
    mounted: bool = False
    on_foot: str = ""
    """What the type becomes once it has eaten its horses."""
    shock: bool = False
    """May attack twice a month."""
    proud: bool = False
    """Never stands down, and has first call on Resource."""
    kit: float = 0
    origin: str = ""


Company = list[tuple[Troop, int]]
"""Troop types, each with its number of men."""

RIDING, MEDIUM, HEAVY, ARCHERY = "Riding", "Medium Armour", "Heavy Armour", "Archery"

SKILLS = (
    Skill(RIDING, origin="source"),
    Skill(MEDIUM, origin="source"),
    Skill(HEAVY, requires=MEDIUM, origin="house"),
    Skill(ARCHERY, origin="house"),
    Skill("Siege Techniques", origin="source"),
)

_FITTED, _STATED, _OURS = (f"source; AR and DR {origin}" for origin in ("inferred", "blog", "house"))

# fmt: off
SKM_TROOPS = (
    #     name              AR   DR   pay  gold Res. speed food Res. loss order
    Troop("Peasant",        0.2, 0.2, 0.5, 1,   0,   1,    0.5, 0.5, 1, origin=_FITTED),
    Troop("Light Infantry", 1,   1,   2,   12,  0,   1,    1,   1,   2, origin=_FITTED),
    Troop("Archer",         0.5, 4,   3,   18,  0,   1,    1,   1,   3, (ARCHERY,), origin=_STATED),
    Troop("Horse Archer",   3,   2,   6,   36,  5,   2,    5,   2,   4, (ARCHERY, RIDING),
          mounted=True, on_foot="Archer", origin=_OURS),
    Troop("Cavalry",        4,   1,   8,   48,  5,   2,    5,   2,   5, (RIDING,),
          mounted=True, on_foot="Light Infantry", shock=True, origin=_STATED),
    Troop("Heavy Infantry", 2,   3,   5,   30,  3,   0.5,  2,   2,   6, (MEDIUM, HEAVY), origin=_OURS),
    Troop("Knight",         10,  10,  20,  120, 10,  2,    8,   10,  7, (MEDIUM, HEAVY, RIDING),
          mounted=True, shock=True, proud=True, origin=_FITTED),
)
# fmt: on

MALAAN_TROOPS = (
    Troop("Light Infantry", origin="derived"),
    Troop("Medium Infantry", skills=(MEDIUM,), origin="derived"),
    Troop("Heavy Infantry", skills=(MEDIUM, HEAVY), origin="house"),
    Troop("Archer", skills=(ARCHERY,), origin="house"),
    Troop("Light Cavalry", skills=(RIDING,), mounted=True, origin="source"),
    Troop("Medium Cavalry", skills=(RIDING, MEDIUM), mounted=True, origin="source"),
    Troop("Heavy Cavalry", skills=(RIDING, MEDIUM, HEAVY), mounted=True, origin="house"),
)
