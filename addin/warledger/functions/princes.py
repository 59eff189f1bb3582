"""Princes' functions: regiments, tactics, tax and events."""

from typing import Annotated

from warledger.functions.arguments import COUNT, Key
from warledger.functions.declaration import Arg, worksheet
from warledger.values import Choice, Lookup, Number, Phrase, YesNo
from warledger_rules import dice
from warledger_rules import regiments as rule
from warledger_rules.house import PRINCES
from warledger_rules.regiments import ATTACK, DEFEND, Foe, Regiment
from warledger_rules.rulebook import Rulebook
from warledger_rules.terrain import NO_TERRAIN, Terrain

REGIMENT = Phrase(rule.read_regiment)
NO_FOE = Foe()

OneRegiment = Annotated[Regiment, Arg(REGIMENT, "A base type and its upgrades, such as Levy Archer.")]


@worksheet(PRINCES, "Household Heavy Cavalry", "Attack", "Plains")
def REGIMENT_STRENGTH(
    book: Rulebook,
    regiment: OneRegiment,
    role: Annotated[str, Arg(Choice("role", (ATTACK, DEFEND)), "Attack (default) or Defend.")] = ATTACK,
    terrain: Annotated[
        Terrain, Arg(Lookup("terrains"), "Where it fights, if that is to count.")
    ] = NO_TERRAIN,
    enemy: Annotated[
        Foe, Arg(Phrase(rule.read_foe), "The regiment it faces, or Cavalry, or Walls.")
    ] = NO_FOE,
) -> float:
    """A regiment's strength in battle."""
    return rule.strength(regiment, role, terrain, enemy)


@worksheet(PRINCES, "Noble Heavy Cavalry")
def REGIMENT_COST(book: Rulebook, regiment: OneRegiment) -> float:
    """Florins to raise a regiment."""
    return rule.cost(regiment)


@worksheet(PRINCES, "Professional Polearm")
def REGIMENT_UPKEEP(
    book: Rulebook,
    regiment: OneRegiment,
    landless: Annotated[bool, Arg(YesNo(), "TRUE for nobles who have no parcel of land.")] = False,
) -> float:
    """Florins a quarter to keep a regiment."""
    return rule.upkeep(regiment, landless)


@worksheet(PRINCES, ("Levy", "Levy Archer", "Household Cavalry"))
def TACTIC_MODIFIER(
    book: Rulebook,
    regiments: Annotated[list[Regiment], Arg(REGIMENT, "A range of the regiments taking part.", many=True)],
) -> float:
    """The modifier to a tactics roll."""
    return rule.tactic_modifier(regiments, book.rules)


@worksheet(PRINCES, 7, 3)
def LAND_TAX(
    book: Rulebook,
    parcels: Annotated[int, Arg(COUNT, "The realm's parcels of land.")],
    levies: Annotated[int, Arg(COUNT, "Levy regiments kept in autumn. 0 unless given.")] = 0,
) -> float:
    """The autumn's land tax, in florins."""
    return rule.land_tax(parcels, levies, book.rules)


@worksheet(PRINCES, "The harvest fair", 1)
def EVENT_ROLL(
    book: Rulebook,
    key: Key,
    modifier: Annotated[int, Arg(Number(-100, 100, whole=True), "Added to the die. 0 unless given.")] = 0,
) -> float:
    """An event's d6, from 1 (critical failure) to 6. No modifier makes or undoes a 1 or a 6."""
    return rule.modified_roll(dice.roll(book.seed, key), modifier)
