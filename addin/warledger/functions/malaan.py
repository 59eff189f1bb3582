"""Malaan's functions: levels, mercenaries and what an army costs a town."""

from typing import Annotated

from warledger.functions.arguments import AMOUNT, COUNT, Men
from warledger.functions.declaration import Arg, worksheet
from warledger.limits import MOST_MONTHS
from warledger.values import Choice, Number, YesNo
from warledger_rules import levels, prices
from warledger_rules.house import LEVELS, MALAAN
from warledger_rules.rulebook import Rulebook

SKILL_COUNT = Number(high=100, whole=True)

Level = Annotated[float, Arg(Number(-100, 100), "The unit's mean level.")]
Skills = Annotated[int, Arg(SKILL_COUNT, "How many skills the unit has. 0 unless given.")]
NewSkills = Annotated[int, Arg(SKILL_COUNT, "How many skills the unit must learn.")]
Sorties = Annotated[int, Arg(Number(high=10_000, whole=True), "Battles fought in all. 0 unless given.")]


@worksheet(LEVELS, 20, 200, 0.5, 2)
def RECRUIT_LEVEL(
    book: Rulebook,
    recruits: Annotated[int, Arg(COUNT, "The number of raw recruits.")],
    soldiers: Annotated[int, Arg(COUNT, "Men already in the unit. Leave out for a new unit.")] = 0,
    level: Level = 0,
    skills: Skills = 0,
) -> float:
    """A unit's mean level after recruits join it. With no soldiers, a new unit's level."""
    return levels.recruit_level(recruits, soldiers, level, skills, book.rules)


@worksheet(LEVELS, -0.9, "Train", 4)
def TRAIN_LEVEL(
    book: Rulebook,
    level: Level,
    activity: Annotated[str, Arg(Choice("activity", levels.ACTIVITIES), "Train, Guard, Farm or the like.")],
    months: Annotated[int, Arg(Number(high=MOST_MONTHS, whole=True), "How many months. 1 unless given.")] = 1,
    sorties: Sorties = 0,
    skills: Skills = 0,
) -> float:
    """The level after months of Train, Patrol, Guard, Police, Recover, Travel, Study, Farm or Build."""
    return levels.trained_level(level, activity, months, sorties, skills, book.rules)


@worksheet(LEVELS, 1, 1)
def CONVERT_LEVEL(book: Rulebook, level: Level, new_skills: NewSkills) -> float:
    """A unit's level if it changes type at once."""
    return levels.converted_level(level, new_skills, book.rules)


@worksheet(LEVELS, 2)
def CONVERT_MONTHS(book: Rulebook, new_skills: NewSkills) -> int:
    """Months of study that change a unit's type and keep its level."""
    return levels.study_months(new_skills, book.rules)


@worksheet(LEVELS, 100, 1, 1, 1, 3)
def MERC_COST(
    book: Rulebook,
    men: Men,
    level: Level,
    skills: Skills = 0,
    months: Annotated[float, Arg(Number(high=MOST_MONTHS), "How many months. 1 unless given.")] = 1,
    sorties: Sorties = 0,
    kind: Annotated[
        str, Arg(Choice("kind", prices.CONTRACTS), "Band (default) or Free agent.")
    ] = prices.BAND,
) -> float:
    """The usual price of mercenaries, in gold."""
    return prices.mercenary_cost(men, level, skills, months, sorties, kind, book.rules)


@worksheet(MALAAN, 100, True)
def OUTFIT_COST(
    book: Rulebook,
    men: Men,
    mounted: Annotated[bool, Arg(YesNo(), "TRUE for riders.")] = False,
    kit: Annotated[float, Arg(AMOUNT, "Gold for one man's arms, armour and horse.")] = 0,
) -> float:
    """Gold to house and equip new soldiers."""
    return prices.outfit_cost(men, mounted, kit, book.rules)


@worksheet(LEVELS, 450)
def CIVIC_ACTIONS(book: Rulebook, men: Men) -> int:
    """Civic actions that a unit gives in a month of Farm or Build."""
    return prices.civic_actions(men, book.rules)


@worksheet(MALAAN, 1500, 10_000)
def INCOME_PENALTY(
    book: Rulebook,
    soldiers: Annotated[int, Arg(COUNT, "The realm's men in arms.")],
    population: Annotated[int, Arg(Number(1, whole=True), "All its people, soldiers included.")],
) -> float:
    """The share of its income that a realm loses by having so many in arms."""
    return prices.income_penalty(soldiers, population, book.rules)
