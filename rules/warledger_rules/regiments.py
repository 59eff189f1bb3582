"""A regiment in Princes: a base type with upgrades, and the strength, price and upkeep that follow."""

import re
from dataclasses import dataclass
from functools import lru_cache

from warledger_rules.house import Rules
from warledger_rules.names import stem, unknown
from warledger_rules.regiment_types import Base, Upgrade
from warledger_rules.rounding import exact, round_up
from warledger_rules.rulebook import Rulebook
from warledger_rules.terrain import Terrain

ATTACK, DEFEND = "Attack", "Defend"
PLAIN, AMBUSH, FLANKING, TERRAIN = TACTICS = ("Plain", "Ambush", "Flanking", "Terrain")
EVENT_RESULTS = (
    "Critical failure",
    "Failure",
    "Minor success",
    "Success",
    "Great success",
    "Critical success",
)
FILLER = ("infantry", "regiment", "with", "and")
FORTIFICATIONS = ("wall", "fort", "fortification")
LONGEST_NAME = 6


@dataclass(frozen=True, slots=True)
class Regiment:
    base: Base
    upgrades: tuple[Upgrade, ...]

    @property
    def name(self) -> str:
        return " ".join(part.name for part in self.parts)

    @property
    def parts(self) -> tuple[Base | Upgrade, ...]:
        return (self.base, *self.upgrades)


@dataclass(frozen=True, slots=True)
class Foe:
    """What a regiment faces."""

    troops: bool = False
    riders: bool = False
    walls: bool = False


def read_parts(text: str, book: Rulebook) -> list[Base | Upgrade]:
    """The base types and upgrades that a text names. The longest name wins: Gunpowder Artillery is one."""
    known: dict[str, Base | Upgrade] = {**book.upgrades.by_stem, **book.bases.by_stem}
    words, parts = re.findall(r"[^\s,+]+", text), []
    while words:
        for length in range(min(len(words), LONGEST_NAME), 0, -1):
            if part := known.get(stem(" ".join(words[:length]))):
                parts.append(part)
                break
        else:
            if stem(words[0]) not in FILLER:
                raise unknown("regiment or upgrade", words[0], [*book.bases, *book.upgrades])
        del words[:length]
    return parts


@lru_cache(maxsize=4096)
def read_regiment(text: str, book: Rulebook) -> Regiment:
    """The regiment that a text such as `Household Heavy Cavalry` describes."""
    parts = read_parts(text, book)
    bases = [part for part in parts if isinstance(part, Base)]
    if len(bases) != 1:
        raise ValueError(f'"{text}" must name exactly one of: {", ".join(book.bases)}.')
    regiment = Regiment(bases[0], tuple(part for part in parts if isinstance(part, Upgrade)))
    for upgrade in regiment.upgrades:
        if regiment.base.kind not in upgrade.fits:
            raise ValueError(f"{regiment.base.name} cannot take the upgrade {upgrade.name}.")
        most = times_allowed(regiment, upgrade, book.rules)
        if regiment.upgrades.count(upgrade) > most:
            raise ValueError(f'"{text}" has {upgrade.name} too often. The most is {most}.')
    return regiment


def read_foe(text: str, book: Rulebook) -> Foe:
    if stem(text) in FORTIFICATIONS:
        return Foe(walls=True)
    parts = read_parts(text, book)
    return Foe(troops=True, riders=any(isinstance(part, Upgrade) and part.mounted for part in parts))


def times_allowed(regiment: Regiment, upgrade: Upgrade, rules: Rules) -> int:
    if upgrade.sizes == 0:
        return 1
    return upgrade.sizes + (rules.mobile_extra_size if any(each.mobile for each in regiment.upgrades) else 0)


def upgrade_bonus(upgrade: Upgrade, role: str, terrain: Terrain, foe: Foe) -> float:
    by_role = upgrade.attacking if role == ATTACK else upgrade.defending
    from_cover = max(by_role, upgrade.across_walls) if foe.walls else by_role
    from_ground = (upgrade.in_open if terrain.open else 0) + (upgrade.in_rough if terrain.rough else 0)
    return upgrade.strength + from_cover + from_ground + (upgrade.against_riders if foe.riders else 0)


def base_strength(base: Base, role: str, foe: Foe) -> float:
    """With walls in the battle, the attacker is against them and the defender on them."""
    at_walls = base.against_walls if role == ATTACK else base.from_walls
    in_the_clear = foe.troops and not (foe.walls and role == ATTACK)
    return base.strength + (at_walls if foe.walls else 0) + (base.against_troops if in_the_clear else 0)


def strength(regiment: Regiment, role: str, terrain: Terrain, foe: Foe) -> float:
    bonus = sum(upgrade_bonus(upgrade, role, terrain, foe) for upgrade in regiment.upgrades)
    return exact(base_strength(regiment.base, role, foe) + bonus)


def cost(regiment: Regiment) -> float:
    upgrades = sum(upgrade.cost for upgrade in regiment.upgrades)
    return exact(regiment.base.cost + regiment.base.price_factor * upgrades)


def upkeep(regiment: Regiment, landless: bool) -> float:
    base = regiment.base
    sizes = sum(1 for upgrade in regiment.upgrades if upgrade.sizes > 0)
    upgrades = sum(upgrade.upkeep + upgrade.upkeep_per_size * sizes for upgrade in regiment.upgrades)
    own = max(base.upkeep, base.landless_upkeep) if landless else base.upkeep
    return exact(own + base.upkeep_factor * upgrades)


def cargo(regiment: Regiment) -> int:
    return regiment.base.cargo + sum(upgrade.cargo for upgrade in regiment.upgrades)


def tactic_modifier(regiments: list[Regiment], rules: Rules) -> float:
    """One regiment takes part for free: an unruly one, if there is any."""
    unruly = sum(1 for regiment in regiments if not regiment.base.steady)
    steady = len(regiments) - max(1, unruly)
    counted = max(0, unruly - 1) + steady // rules.steady_per_penalty
    command = sum(sum(upgrade.tactics for upgrade in regiment.upgrades) for regiment in regiments)
    return exact(command - rules.unruly_penalty * counted)


def tactic_knack(upgrade: Upgrade, tactic: str, terrain: Terrain) -> float:
    """What an upgrade adds to a roll for that tactic."""
    knacks = {AMBUSH: upgrade.ambush * terrain.rough, FLANKING: upgrade.flanking}
    return upgrade.terrain_tactics if tactic == TERRAIN else knacks.get(tactic, 0)


def modified_roll(natural: int, modifier: float) -> float:
    """Only a natural 1 or 6 is critical."""
    if natural in (1, 6):
        return natural
    return min(5, max(2, natural + modifier))


def land_tax(parcels: int, levies: int, rules: Rules) -> float:
    return exact(max(0, parcels * rules.tax_per_parcel - levies * rules.autumn_levy_penalty))


def yearly_levies(parcels: int, rules: Rules) -> int:
    return round_up(parcels * rules.levies_per_parcel)
