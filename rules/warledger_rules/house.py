"""Every number that a GM may change, with its default, its origin and the games that use it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, TypeVar


class Game(StrEnum):
    COMBINED = "Combined"
    MALAAN = "Malaan"
    SKM = "SKM"
    PRINCES = "Princes"


class Origin(StrEnum):
    SOURCE = "source"
    """Stated in the game's own text."""
    DERIVED = "derived"
    """Follows from that text."""
    BLOG = "blog"
    """Stated in another post by SKM's author."""
    INFERRED = "inferred"
    """Fitted to an example in such a post."""
    HOUSE = "house"
    """Warledger's own ruling."""


COMBINED, MALAAN, SKM, PRINCES = (frozenset({game}) for game in Game)
LEVELS = MALAAN | COMBINED
RATINGS = SKM | COMBINED
DICE = PRINCES | COMBINED
MAPS = RATINGS | PRINCES
ALL = MAPS | MALAAN
SOURCE, DERIVED, BLOG, INFERRED, HOUSE = Origin

T = TypeVar("T", int, float, bool)


@dataclass(frozen=True)
class Setting:
    """A row of the Rules sheet. A default that is an int makes the setting a whole number."""

    default: float
    origin: Origin
    games: frozenset[Game]
    meaning: str
    low: float
    high: float
    by_game: Mapping[Game, float]

    def default_in(self, game: Game) -> float:
        return self.by_game.get(game, self.default)


def setting(
    default: T,
    origin: Origin,
    games: frozenset[Game],
    meaning: str,
    within: tuple[float, float] = (0, 1000),
    by_game: Mapping[Game, float] | None = None,
) -> T:
    declared = Setting(default, origin, games, meaning, *within, by_game or {})
    return field(default=default, metadata={"setting": declared})


SHARE = (0, 1)
COUNT = (1, 100)
LEVEL = (-99, 99)
MEN = (1, 1_000_000)


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    # fmt: off
    recruit_level: float = setting(-0.9, SOURCE, LEVELS, "Level of a raw recruit.", LEVEL)
    joining_penalty: float = setting(0.6, SOURCE, LEVELS, "Levels off a recruit for each skill of the unit he joins.")
    founding_penalty: float = setting(0.9, SOURCE, LEVELS, "Levels off a new unit for each skill that it needs.")
    converting_penalty: float = setting(0.8, SOURCE, LEVELS, "Levels off a unit for each skill taken up at once.")
    study_months: int = setting(4, SOURCE, LEVELS, "Months of study for one skill.", COUNT)
    training_below_zero: float = setting(0.3, SOURCE, LEVELS, "Gain from a month of training begun below level 0.")
    training_gain: float = setting(0.2, SOURCE, LEVELS, "Gain from a month of training begun at level 0 or more.")
    training_cap: float = setting(1.0, SOURCE, LEVELS, "Training raises no unit past this level.", LEVEL)
    sortie_gain: float = setting(0.1, SOURCE, LEVELS, "Gain from each battle.")
    duty_gain: float = setting(0.1, SOURCE, LEVELS, "Gain from a month of Patrol, Guard or Police.")
    duty_cap: float = setting(99.0, HOUSE, LEVELS, "Such duty raises no unit past this level.", LEVEL, {Game.COMBINED: 2.0})
    civilian_loss: float = setting(0.2, SOURCE, LEVELS, "Levels lost in a month of Farm or Build.")
    civic_men: int = setting(100, SOURCE, LEVELS, "Men who give one civic action. Each doubling gives one more.", MEN)
    recruits_per_veteran: float = setting(2.0, HOUSE, LEVELS, "More recruits than this for each veteran earns a warning.")
    levy_months: int = setting(1, SOURCE, LEVELS | SKM, "Months to raise a levy. With 1 it arrives as the month ends.", COUNT)
    outside_months: int = setting(2, SOURCE, LEVELS, "Months to bring recruits in from outside the realm.", COUNT)

    mercenary_rate: float = setting(1.0, SOURCE, LEVELS, "Gold a mercenary asks for each level and skill.")
    band_premium: float = setting(1.0, SOURCE, LEVELS, "Levels added to a band's monthly price.")
    agent_sortie_fee: float = setting(1.0, SOURCE, LEVELS, "Gold a free agent asks for each battle.")
    least_mercenary_price: float = setting(0.0, HOUSE, LEVELS, "No mercenary's month or battle costs less than this.")
    signing_share: float = setting(0.5, HOUSE, COMBINED, "Share of the hiring cost paid to sign mercenaries.")

    housing_cost: float = setting(10.0, SOURCE, MALAAN, "Gold to house a new soldier.")
    uniform_cost: float = setting(2.0, HOUSE, MALAAN, "Gold for a uniform. The text says 1 to 4.")
    tack_cost: float = setting(15.0, SOURCE, MALAAN, "Gold for a rider's tack.")
    stabling_cost: float = setting(35.0, SOURCE, MALAAN, "Gold to stable a horse.")
    harmless_share: float = setting(0.1, SOURCE, MALAAN, "Share of the people who can serve without harm.", SHARE)
    income_penalty: float = setting(0.01, SOURCE, MALAAN, "Share of income lost for each whole 1% above that.", SHARE)

    even_columns_high: bool = setting(False, HOUSE, MAPS, "Yes if the map's even columns sit higher than its odd ones.")
    attack_advantage: float = setting(1.5, SOURCE, RATINGS, "An attacker at advantage multiplies AR by this.")
    attack_disadvantage: float = setting(2 / 3, SOURCE, RATINGS, "An attacker at disadvantage multiplies AR by this.")
    defence_advantage: float = setting(2.0, SOURCE, RATINGS, "A defender at advantage multiplies DR by this.")
    defence_disadvantage: float = setting(0.5, SOURCE, RATINGS, "A defender at disadvantage multiplies DR by this.")
    unguarded_share: float = setting(0.25, SOURCE, RATINGS, "Share of AR and DR left to an unguarded force.", SHARE)
    defend_turns: int = setting(2, SOURCE, RATINGS, "Defend orders in a row that give advantage.", COUNT)
    muster_turns: int = setting(2, SOURCE, RATINGS, "Turns in which a force can be caught mustering.", (0, 100))
    free_engagements: int = setting(1, SOURCE, RATINGS, "Attacks a month without disadvantage.", (0, 5))
    shock_engagements: int = setting(2, SOURCE, RATINGS, "The same for a force of shock troops alone.", (0, 5))
    automatic_damage: float = setting(0.25, INFERRED, SKM, "Share of its own DR that a side adds to its damage.")
    lowest_type_share: float = setting(0.25, BLOG, RATINGS, "Share of damage put on the lowest troop type in each pass.", (0.01, 1))
    other_type_share: float = setting(0.1, BLOG, RATINGS, "Share of damage put on each other type in each pass.", SHARE)
    dead_share: float = setting(0.5, BLOG, RATINGS, "Share of the men hit who die. The rest are wounded.", SHARE)
    rout_share: float = setting(0.25, HOUSE, RATINGS, "A loser routs when it has lost this share of its DR.", (0, 2))
    rout_speed: float = setting(2.0, SOURCE, RATINGS, "A routing force runs this many times its speed.", (1, 10))
    rally_range: int = setting(1, SOURCE, RATINGS, "Hexes within which a steady force can rally a routing one.", (0, 10))
    noticed_foot: int = setting(500, SOURCE, RATINGS, "Foot soldiers who are noticed from the next hex.", MEN)
    noticed_riders: int = setting(100, SOURCE, RATINGS, "Riders who are noticed from the next hex.", MEN)

    winner_loss: float = setting(1.0, SOURCE, DICE, "Points of strength that the winner of a battle roll loses.", (0.5, 100))
    loser_loss: float = setting(2.0, SOURCE, DICE, "Points of strength that the loser loses.", (0.5, 100))
    tie_loss: float = setting(1.0, HOUSE, DICE, "Points of strength that each side loses in a tie.", (0.5, 100))
    battle_rounds: int = setting(3, HOUSE, DICE, "Most rounds in one battle, pursuit included.", (1, 20))
    battle_points: int = setting(9, HOUSE, COMBINED, "Points of the stronger side. The other has its share.", COUNT)
    levels_to_double: float = setting(8.0, HOUSE, COMBINED, "The level at which a unit counts double in battle.", (0.1, 1000))
    least_level_factor: float = setting(0.5, HOUSE, COMBINED, "However raw, a unit counts this share of its rating.", SHARE)
    winner_loss_cap: float = setting(0.5, HOUSE, COMBINED, "Most DR a winner loses, as a share of the loser's strength.")

    home_zone: int = setting(1, HOUSE, RATINGS, "Hexes beyond a realm's own in which troops need no supply train.", (0, 10))
    default_ministry: int = setting(3, HOUSE, RATINGS, "Ministry of a realm that has none typed.", (0, 30))
    supply_captured: float = setting(0.5, SOURCE, RATINGS, "Share of a force's monthly food won by cutting its train.")
    hungry_months: int = setting(2, SOURCE, RATINGS, "Hungry months in a row at which men begin to desert.", COUNT)
    desertion_share: float = setting(0.25, HOUSE, RATINGS, "Share of the unfed men who then leave each month.", SHARE)
    spoilage_share: float = setting(0.5, HOUSE, RATINGS, "Share of all Subsistence left over that spoils each month.", SHARE)
    food_per_horse: float = setting(1.0, SOURCE, RATINGS, "Subsistence from eating one mount.")

    tax_per_family: float = setting(2.0, BLOG, RATINGS, "Gold that a family pays each month.")
    food_per_family: float = setting(1.0, BLOG, RATINGS, "Subsistence that a family eats each month.")
    resource_per_family: float = setting(1.0, HOUSE, RATINGS, "Resource from each family that does not farm.")
    default_farm_share: float = setting(0.6, HOUSE, RATINGS, "Share of families who farm, where a hex has none typed.", SHARE)
    most_families: int = setting(750, BLOG, RATINGS, "Most families that find work in one hex.", MEN)
    soldiers_per_family: float = setting(1.0, SOURCE, RATINGS, "Soldiers a family can spare without harm.")
    most_soldiers_per_family: float = setting(2.0, SOURCE, RATINGS, "Most soldiers a realm can have in arms for each family.")
    idle_families: float = setting(0.5, HOUSE, RATINGS, "Families put out of work by each soldier beyond the harmless.")
    plunder_multiple: float = setting(2.0, SOURCE, RATINGS, "Plunder takes this many months of a hex's yield.")
    plunder_die: int = setting(10, SOURCE, RATINGS, "Sides of the two dice whose total is the % of families lost.", (1, 50))
    plunder_months: int = setting(6, SOURCE, RATINGS, "Months of plunder in a row that empty a hex.", COUNT)
    commandeer_months: int = setting(3, HOUSE, RATINGS, "Months of commandeering in a row that unsettle a hex.", COUNT)
    unsettled_months: int = setting(3, HOUSE, RATINGS, "Quiet months that an unsettled hex needs to recover.", (0, 100))
    unsettled_yield: float = setting(0.5, HOUSE, RATINGS, "Share of its tax and Resource that an unsettled hex gives.", SHARE)
    hex_security: float = setting(0.1, SOURCE, RATINGS, "DR needed for each family to hold a contested hex.")
    contest_months: int = setting(3, HOUSE, RATINGS, "Months in a row that a contested hex must be held to settle.", COUNT)
    realm_security: float = setting(0.2, BLOG, RATINGS, "DR that a realm needs for each family to keep bandits away.")
    bandit_chance: float = setting(0.5, HOUSE, RATINGS, "Monthly chance of bandits in a realm with no security at all.", SHARE)
    bandit_strength: float = setting(0.5, HOUSE, RATINGS, "Patrol DR needed to beat bandits, for each family they raid.")

    levies_per_parcel: float = setting(0.5, SOURCE, PRINCES, "Levies that a parcel gives each spring. The total rounds up.")
    tax_per_parcel: float = setting(5.0, SOURCE, PRINCES, "Florins that a parcel pays each autumn.")
    autumn_levy_penalty: float = setting(5.0, SOURCE, PRINCES, "Florins off the land tax for each levy kept in autumn.")
    regiment_speed: float = setting(1.0, HOUSE, PRINCES, "Hexes that any regiment or ship moves in a turn.", (0.1, 10))
    battle_xp: int = setting(25, HOUSE, PRINCES, "Experience for surviving a battle.")
    victory_xp: int = setting(25, HOUSE, PRINCES, "More experience for winning it.")
    most_quarter_xp: int = setting(100, HOUSE, PRINCES, "Most experience that a regiment earns in a quarter.")
    promotion_xp: int = setting(100, HOUSE, PRINCES, "Experience spent to change a regiment's base type.")
    escape_roll: int = setting(3, HOUSE, PRINCES, "A force of rangers slips away on this roll or more.", (1, 7))
    unruly_penalty: float = setting(1.0, SOURCE, PRINCES, "Off a tactics roll for each regiment after the first.")
    steady_per_penalty: int = setting(2, SOURCE, PRINCES, "Steady regiments that count as one for that penalty.", COUNT)
    tactic_roll: int = setting(3, SOURCE, PRINCES, "A tactic works on this roll or more.", (2, 6))
    mobile_extra_size: int = setting(1, SOURCE, PRINCES, "More Extra size that a ship of high mobility can take.", (0, 10))
    # fmt: on


SETTINGS: dict[str, Setting] = {rule.name: rule.metadata["setting"] for rule in fields(Rules)}


def label(name: str) -> str:
    """How the Rules sheet writes a setting's name."""
    return name.replace("_", " ").capitalize().replace(" xp", " XP")


def default_rules(game: Game) -> Rules:
    values: dict[str, Any] = {name: declared.default_in(game) for name, declared in SETTINGS.items()}
    return Rules(**values)
