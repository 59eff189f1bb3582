"""SKM's functions: troop prices, ratings and hexes."""

from typing import Annotated

from warledger.functions.arguments import AMOUNT, COUNT
from warledger.functions.declaration import Arg, worksheet
from warledger.values import Choice, HexPlace, Lookup
from warledger_rules import hexes, prices, ratings
from warledger_rules.house import MAPS, RATINGS, SKM
from warledger_rules.prices import GOLD, RESOURCE, SUBSISTENCE
from warledger_rules.rulebook import Rulebook
from warledger_rules.troops import Troop

UPKEEP_RESOURCE = Choice("resource", (GOLD, SUBSISTENCE, RESOURCE))
HIRE_RESOURCE = Choice("resource", (GOLD, RESOURCE))
STANCE = Choice("stance", ratings.STANCES)

TroopType = Annotated[Troop, Arg(Lookup("troops"), "A troop type, such as Knight.")]
SomeMen = Annotated[int, Arg(COUNT, "The number of men. 1 unless given.")]
TroopTypes = Annotated[list[Troop], Arg(Lookup("troops"), "A range of troop types.", many=True)]
MenOfEach = Annotated[list[int], Arg(COUNT, "A range with the men of each type.", many=True)]

EXAMPLE_TROOPS, EXAMPLE_MEN = ("Light Infantry", "Heavy Infantry", "Knight"), (100, 50, 1)


@worksheet(RATINGS, "Knight", 10)
def UPKEEP(
    book: Rulebook,
    troop: TroopType,
    men: SomeMen = 1,
    resource: Annotated[str, Arg(UPKEEP_RESOURCE, "Gold (default), Subsistence or Resource.")] = GOLD,
) -> float:
    """A month's pay in gold, or a month's Subsistence or Resource on campaign."""
    return prices.upkeep(troop, men, resource)


@worksheet(RATINGS, "Cavalry", 50, "Resource")
def HIRE_COST(
    book: Rulebook,
    troop: TroopType,
    men: SomeMen = 1,
    resource: Annotated[str, Arg(HIRE_RESOURCE, "Gold (default) or Resource.")] = GOLD,
) -> float:
    """The price of new soldiers, in gold or in Resource."""
    return prices.hire_cost(troop, men, resource)


@worksheet(RATINGS, EXAMPLE_TROOPS, EXAMPLE_MEN)
def SUPPLY_CAPTURED(book: Rulebook, troops: TroopTypes, men: MenOfEach) -> float:
    """The Subsistence won by cutting that force's supply train."""
    return prices.supply_captured(list(zip(troops, men, strict=True)), book.rules)


@worksheet(RATINGS, EXAMPLE_TROOPS)
def FORCE_SPEED(book: Rulebook, troops: TroopTypes) -> float:
    """Hexes a turn, at the pace of the slowest."""
    return ratings.force_speed(troops)


@worksheet(RATINGS, EXAMPLE_TROOPS, EXAMPLE_MEN, "AR", "Advantage")
def FORCE_RATING(
    book: Rulebook,
    troops: TroopTypes,
    men: MenOfEach,
    rating: Annotated[str, Arg(Choice("rating", (ratings.AR, ratings.DR)), "AR or DR.")],
    stance: Annotated[str, Arg(STANCE, "Advantage, Disadvantage or Unguarded, if any.")] = ratings.NORMAL,
) -> float:
    """A force's attack rating (AR) or defence rating (DR)."""
    return ratings.force_rating(list(zip(troops, men, strict=True)), rating, stance, book.rules)


@worksheet(SKM, 100, 100, 100)
def BATTLE_DAMAGE(
    book: Rulebook,
    own_ar: Annotated[float, Arg(AMOUNT, "The side's AR, after modifiers.")],
    own_dr: Annotated[float, Arg(AMOUNT, "Its DR, after modifiers.")],
    enemy_dr: Annotated[float, Arg(AMOUNT, "The enemy's DR, after modifiers.")],
) -> float:
    """The damage that one side deals in an SKM battle."""
    return ratings.damage_dealt(own_ar, own_dr, enemy_dr, book.rules)


@worksheet(MAPS, "0304", "0607")
def HEX_DISTANCE(
    book: Rulebook,
    from_hex: Annotated[hexes.Place, Arg(HexPlace(), "A hex, such as 0304.")],
    to_hex: Annotated[hexes.Place, Arg(HexPlace(), "Another hex.")],
) -> int:
    """Steps from one hex to another."""
    return hexes.steps(from_hex, to_hex, book.rules)


@worksheet(RATINGS, 200, 51, 40)
def HEX_CONTROL(
    book: Rulebook,
    families: Annotated[int, Arg(COUNT, "The families in the hex.")],
    own_dr: Annotated[float, Arg(AMOUNT, "The DR of your troops there.")],
    enemy_dr: Annotated[float, Arg(AMOUNT, "The DR of your rival's troops there. 0 unless given.")] = 0,
) -> bool:
    """TRUE if that DR holds a contested hex."""
    return ratings.holds_hex(families, own_dr, enemy_dr, book.rules)
