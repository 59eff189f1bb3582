"""The tables that hold the house rules."""

from dataclasses import dataclass

from warledger.cells import Value
from warledger.schema.declaration import KEPT, REQUIRED, Column, Table
from warledger.schema.kinds import Listed, Name, Several
from warledger.values import AsTyped, Choice, Kind, Number, Text, YesNo
from warledger_rules.house import LEVELS, MALAAN, MAPS, PRINCES, RATINGS, SETTINGS, Game, Setting, label
from warledger_rules.regiment_types import KINDS, POOLS, Base, Upgrade
from warledger_rules.terrain import Terrain
from warledger_rules.troops import Skill, Troop


@dataclass
class HouseRule:
    name: str
    value: Value = None
    default: Value = None
    origin: str = ""
    meaning: str = ""


def setting_kind(setting: Setting) -> Kind:
    if isinstance(setting.default, bool):
        return YesNo()
    return Number(setting.low, setting.high, whole=isinstance(setting.default, int))


def house_rules(game: Game) -> list[HouseRule]:
    """The rows of a new Rules sheet."""
    rows = []
    for name, setting in SETTINGS.items():
        if game in setting.games:
            default = setting.default_in(game)
            shown = ("Yes" if default else "No") if isinstance(default, bool) else default
            rows.append(HouseRule(label(name), shown, shown, setting.origin, setting.meaning))
    return rows


AMOUNT, COUNT, FLAG, BONUS = Number(high=1e6), Number(high=1e6, whole=True), YesNo(), Number(-999, 999)
ORIGIN = Column("Origin", "origin", Text(), "Where the figures come from.", KEPT)
ALIASES = Column("Also called", "aliases", Several(Text()), "Other names that it answers to, with commas.")
POOL = Choice("pool", POOLS)

# fmt: off
RULES = Table("Rules", HouseRule, "rules", "The house rules. Change a Value, and all follows it.", names="rule", columns=(
    Column("Rule", "name", Choice("rule", [label(name) for name in SETTINGS]), "The rule's name.", REQUIRED),
    Column("Value", "value", AsTyped(), "What you play with. Blank is the default."),
    Column("Default", "default", AsTyped(), "What Warledger comes with.", KEPT),
    ORIGIN,
    Column("Meaning", "meaning", Text(), "What it does.", KEPT),
))

SKILLS = Table("Skills", Skill, "skills", "What a unit can learn. Add a row for a new skill.", games=LEVELS,
               names="skill", name_is_enough=True, columns=(
    Column("Skill", "name", Name("skill"), "The skill's name.", REQUIRED),
    Column("Requires", "requires", Listed("skills"), "A skill that must come first."),
    ORIGIN,
))

TROOPS = Table("Troops", Troop, "troops", "Troop types, by the man. Add a row for a new one.", games=LEVELS | RATINGS,
               names="troop type", columns=(
    Column("Type", "name", Name("troop type"), "The type's name.", REQUIRED),
    Column("AR", "ar", AMOUNT, "Attack rating.", REQUIRED, RATINGS),
    Column("DR", "dr", Number(0.01, 1e6), "Defence rating, and the damage that takes a man out.", REQUIRED, RATINGS),
    Column("Pay", "pay", AMOUNT, "Gold a month.", REQUIRED, RATINGS),
    Column("Hire gold", "hire_gold", AMOUNT, "Gold to hire.", REQUIRED, RATINGS),
    Column("Hire resource", "hire_resource", AMOUNT, "Resource to hire instead. 0 if it cannot be.", games=RATINGS),
    Column("Speed", "speed", Number(0.1, 10), "Hexes a turn. Blank is 1.", games=RATINGS),
    Column("Subsistence", "subsistence", AMOUNT, "Food a month, out of supply.", games=RATINGS),
    Column("Resource", "resource", AMOUNT, "Resource a month, out of supply.", games=RATINGS),
    Column("Loss order", "loss_order", AMOUNT, "The lowest in a battle takes the most losses. Blank is 99.", games=RATINGS),
    Column("Skills", "skills", Several(Listed("skills")), "The skills that it needs, with commas.", games=LEVELS),
    Column("Mounted", "mounted", FLAG, "Yes for riders."),
    Column("Kit", "kit", AMOUNT, "Gold for a man's arms, armour and horse, by your price list.", games=MALAAN),
    Column("On foot", "on_foot", Listed("troops"), "What it becomes by eating its horses, if it can.", games=RATINGS),
    Column("Shock", "shock", FLAG, "Yes if it may attack twice a month.", games=RATINGS),
    Column("Proud", "proud", FLAG, "Yes if it never stands down and takes Resource first.", games=RATINGS),
    ORIGIN,
))

TERRAIN = Table("Terrain", Terrain, "terrains", "Kinds of hex. Add a row for a new one.", games=MAPS,
                names="terrain", name_is_enough=True, columns=(
    Column("Terrain", "name", Name("terrain"), "The terrain's name.", REQUIRED),
    Column("Food", "food", Number(high=100), "Subsistence from a farming family. Blank is 2.", games=RATINGS),
    Column("Land", "land", FLAG, "No if troops cannot march there."),
    Column("Water", "water", FLAG, "Yes if ships can sail there.", games=PRINCES),
    Column("Open", "open", FLAG, "Yes where cavalry have room.", games=PRINCES),
    Column("Rough", "rough", FLAG, "Yes where rangers and ambushes do well.", games=PRINCES),
    ALIASES,
    ORIGIN,
))

REGIMENTS = Table("Regiments", Base, "bases", "Base types. Add a row for a new one.", games=PRINCES,
                  names="regiment", columns=(
    Column("Base", "name", Name("regiment"), "The base type's name.", REQUIRED),
    Column("Kind", "kind", Choice("kind", KINDS), "Troops unless given. Engines alone cannot hold a field."),
    Column("Strength", "strength", AMOUNT, "Before upgrades."),
    Column("Cost", "cost", AMOUNT, "Florins to raise."),
    Column("Upkeep", "upkeep", AMOUNT, "Florins a quarter."),
    Column("Needs", "needs", POOL, "The realm's pool that gives up one for it."),
    Column("Price factor", "price_factor", AMOUNT, "Multiplies the cost of its upgrades. Blank is 1."),
    Column("Upkeep factor", "upkeep_factor", AMOUNT, "Multiplies the upkeep of its upgrades. Blank is 1."),
    Column("Limit", "limit", COUNT, "The most that a realm can have. 0 is no limit."),
    Column("Parcels each", "parcels_each", AMOUNT, "Parcels that a realm needs for each one that it raises."),
    Column("Landless upkeep", "landless_upkeep", AMOUNT, "Upkeep of those beyond one for each parcel."),
    Column("Steady", "steady", FLAG, "Yes if it follows orders well."),
    Column("Spared", "spared", FLAG, "Yes if it is the last to be lost."),
    Column("Promotes to", "promotes_to", Listed("bases"), "What experience can make of it."),
    Column("Against walls", "against_walls", BONUS, "Strength added when attacking walls."),
    Column("From walls", "from_walls", BONUS, "Strength added when defending them."),
    Column("Against troops", "against_troops", BONUS, "Strength added against troops who are not behind walls."),
    Column("Cargo", "cargo", COUNT, "Regiments that it carries by sea."),
    ALIASES,
    ORIGIN,
))

UPGRADES = Table("Upgrades", Upgrade, "upgrades", "Bought, trained and naval upgrades. Add a row for a new one.",
                 games=PRINCES, names="upgrade", columns=(
    Column("Upgrade", "name", Name("upgrade"), "The upgrade's name.", REQUIRED),
    Column("Fits", "fits", Several(Choice("kind", KINDS)), "Troops, Engine or Ship, with commas. Blank is Troops."),
    Column("Cost", "cost", AMOUNT, "Florins to buy."),
    Column("Upkeep", "upkeep", AMOUNT, "Florins a quarter."),
    Column("XP", "xp", COUNT, "Experience to train it."),
    Column("Needs", "needs", POOL, "The realm's pool that gives up one for it."),
    Column("Strength", "strength", BONUS, "Strength added always."),
    Column("Attacking", "attacking", BONUS, "Strength added in attack."),
    Column("Defending", "defending", BONUS, "Strength added in defence."),
    Column("Across walls", "across_walls", BONUS, "Strength added at walls, if more than the last two give."),
    Column("In open", "in_open", BONUS, "Strength added on open terrain."),
    Column("In rough", "in_rough", BONUS, "Strength added on rough terrain."),
    Column("Against riders", "against_riders", BONUS, "Strength added against a mounted regiment."),
    Column("Mounted", "mounted", FLAG, "Yes if it makes the regiment riders."),
    Column("Tactics", "tactics", BONUS, "Added to every tactics roll."),
    Column("Ambush", "ambush", BONUS, "Added to an Ambush on rough terrain."),
    Column("Flanking", "flanking", BONUS, "Added to a Flanking tactic."),
    Column("Terrain tactics", "terrain_tactics", BONUS, "Added to a Terrain tactic."),
    Column("Escapes", "escapes", FLAG, "Yes if a force of these alone can slip away from a battle."),
    Column("Cargo", "cargo", COUNT, "More regiments carried."),
    Column("Sizes", "sizes", Number(high=10, whole=True), "How often it can be taken, if it enlarges a ship."),
    Column("Upkeep per size", "upkeep_per_size", AMOUNT, "More upkeep for each such enlargement."),
    Column("Mobile", "mobile", FLAG, "Yes if it lets a ship be enlarged further."),
    ALIASES,
    ORIGIN,
))
# fmt: on

CATALOGUES = (SKILLS, TROOPS, TERRAIN, REGIMENTS, UPGRADES)
"""In an order in which each names only itself and those before it."""
