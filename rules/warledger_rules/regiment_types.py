"""The base types and upgrades of Princes' regiments. Prices are in florins, and upkeep is quarterly."""

from dataclasses import dataclass

TROOPS, ENGINE, SHIP = KINDS = ("Troops", "Engine", "Ship")
LEVIES, VETERANS, ENGINEERS, SAILORS = POOLS = ("Levies", "Veterans", "Engineers", "Sailors")


@dataclass(frozen=True, slots=True)
class Base:
    name: str
    kind: str = TROOPS
    strength: float = 0
    cost: float = 0
    upkeep: float = 0
    needs: str = ""
    """The realm's pool that gives up one for each regiment."""
    price_factor: float = 1
    upkeep_factor: float = 1
    limit: int = 0
    parcels_each: float = 0
    landless_upkeep: float = 0
    steady: bool = False
    spared: bool = False
    """Lost in battle only when nothing else will do."""
    promotes_to: str = ""
    against_walls: float = 0
    from_walls: float = 0
    against_troops: float = 0
    cargo: int = 0
    aliases: tuple[str, ...] = ()
    origin: str = ""


@dataclass(frozen=True, slots=True)
class Upgrade:
    name: str
    fits: tuple[str, ...] = (TROOPS,)
    cost: float = 0
    upkeep: float = 0
    xp: int = 0
    needs: str = ""
    strength: float = 0
    attacking: float = 0
    defending: float = 0
    across_walls: float = 0
    """Counts instead of `defending`, never on top of it."""
    in_open: float = 0
    in_rough: float = 0
    against_riders: float = 0
    mounted: bool = False
    tactics: float = 0
    ambush: float = 0
    flanking: float = 0
    terrain_tactics: float = 0
    escapes: bool = False
    cargo: int = 0
    sizes: int = 0
    """How often the upgrade can be taken, if it makes a ship larger."""
    upkeep_per_size: float = 0
    mobile: bool = False
    aliases: tuple[str, ...] = ()
    origin: str = ""


# fmt: off
BASES = (
    Base("Levy", TROOPS, 1, 1, 0, LEVIES, promotes_to="Professional", origin="source"),
    Base("Noble", TROOPS, 2, 4, 1, price_factor=2, parcels_each=4, landless_upkeep=5, origin="source"),
    Base("Household", TROOPS, 2, 4, 0, limit=1, steady=True, spared=True, origin="source"),
    Base("Professional", TROOPS, 2, 2, 1, VETERANS, upkeep_factor=2, steady=True, origin="source"),
    Base("Siege Ladders", ENGINE, 0, 1, 1, ENGINEERS, against_walls=2,
         aliases=("Ladders", "Siege Towers", "Towers", "Siege Rams", "Rams"), origin="source"),
    Base("Catapult", ENGINE, 2, 2, 2, ENGINEERS, against_walls=1, from_walls=1, origin="source"),
    Base("Ballista", ENGINE, 0, 2, 1, ENGINEERS, against_troops=2, aliases=("Ballistae",), origin="source"),
    Base("Bombard", ENGINE, 1, 4, 3, ENGINEERS, against_walls=3, aliases=("Gunpowder Artillery",),
         origin="source"),
    Base("Ship", SHIP, 1, 1, 1, SAILORS, cargo=1, origin="source"),
)

UPGRADES = (
    Upgrade("Heavy", cost=1, upkeep=1, strength=1, aliases=("Armoured",), origin="source"),
    Upgrade("Archer", cost=1, upkeep=0.5, defending=1, across_walls=1, ambush=1,
            aliases=("Crossbowman", "Crossbow", "Longbow"), origin="source; no hills bonus: house"),
    Upgrade("Polearm", cost=1, upkeep=0.5, against_riders=3, aliases=("Pike", "Spear"), origin="source"),
    Upgrade("Gunpowder", cost=2, upkeep=1, defending=1, across_walls=1, origin="source"),
    Upgrade("Cavalry", cost=1, upkeep=1, strength=1, in_open=1, mounted=True, flanking=1, origin="source"),
    Upgrade("Extra Size", (SHIP,), 1, 1, cargo=1, sizes=2, origin="source"),
    Upgrade("Oared", (SHIP,), 1, 2, strength=1, upkeep_per_size=1, mobile=True, origin="source"),
    Upgrade("Seafaring", (SHIP,), 2, 1, needs=SAILORS, strength=1, cargo=1, mobile=True, origin="source"),
    Upgrade("Cannons", (SHIP,), 2, 1, needs=ENGINEERS, strength=1, origin="source"),
    Upgrade("Disciplined", (TROOPS, SHIP), xp=100, defending=1, origin="source"),
    Upgrade("Aggressive", (TROOPS, SHIP), xp=100, attacking=1, origin="source"),
    Upgrade("Commanding", KINDS, xp=200, tactics=2, origin="source"),
    Upgrade("Ranger", (TROOPS, ENGINE), xp=100, in_rough=1, ambush=1, terrain_tactics=1, escapes=True,
            origin="source; XP and tactics: house"),
    Upgrade("Drilled", KINDS, xp=100, strength=0.5, origin="source"),
)
# fmt: on
