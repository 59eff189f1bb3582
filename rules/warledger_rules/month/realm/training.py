"""A unit's month: its activity, its battles, and the skills that change its type."""

from collections.abc import Iterable

from warledger_rules import levels
from warledger_rules.campaign import PATROL, Recruitment, Unit
from warledger_rules.events import Topic
from warledger_rules.month.state import Month, Refusal
from warledger_rules.month.wording import counted
from warledger_rules.prices import GOLD, civic_actions

SETTLED_WORK = (levels.TRAIN, levels.STUDY, *levels.CIVILIAN_WORK)
"""Marching interrupts these. Fighting does not."""


def with_groundwork(month: Month, skills: Iterable[str]) -> list[str]:
    """The skills and those that they require, each after what it requires."""
    ordered: list[str] = []
    for skill in skills:
        chain: list[str] = []
        while skill and skill not in chain and skill not in ordered:
            chain.insert(0, skill)
            skill = month.book.skills[skill].requires if skill in month.book.skills else ""
        ordered += chain
    return ordered


def skills_of(month: Month, unit: Unit) -> list[str]:
    return with_groundwork(month, (*month.troop(unit).skills, *unit.skills))


def skills_lacked(month: Month, unit: Unit, goal: str) -> list[str]:
    """What the unit must learn for a troop type or a skill."""
    troops, known = month.book.troops, skills_of(month, unit)
    needed = with_groundwork(month, troops[goal].skills if goal in troops else [goal])
    return [skill for skill in needed if skill not in known]


def require_humble(month: Month, unit: Unit, to: str) -> None:
    if month.troop(unit).proud:
        raise Refusal(f"{unit.type} units never {to}.")


def take_up(month: Month, unit: Unit, goal: str, learnt: list[str]) -> None:
    """Gain the skills and, if the goal is a type, buy what its kit costs beyond the old."""
    known = skills_of(month, unit) + learnt
    if (troop := month.book.troops.get(goal)) and goal != unit.type:
        require_humble(month, unit, "become anything else")
        men = Recruitment(unit.name, men=unit.men + unit.wounded)
        old, new = (month.playbook.price(month, each, men) for each in (month.troop(unit), troop))
        if new > old and month.cut_off(unit):
            raise Refusal("it is out of supply, so no new kit can reach it.")
        month.pay(unit.realm, "New kit", GOLD, max(0, new - old))
        unit.type, unit.remounts_as = goal, ""
    implied = with_groundwork(month, month.troop(unit).skills)
    unit.skills = tuple(skill for skill in known if skill not in implied)


def typed_losses(month: Month) -> None:
    """Malaan has no battle rule, so the GM types each unit's losses."""
    for unit in month.units():
        if lost := min(unit.losses, unit.men):
            realm = month.realms[unit.realm]
            realm.population = max(0, realm.population - lost * (not unit.contract))
            month.add_men(unit, "Killed", -lost)
            month.tell(unit.realm, Topic.BATTLE, f"{unit.name} lost {counted(lost, 'man')}.")
        unit.losses = 0


def train(month: Month) -> None:
    for unit in month.units():
        activity = _activity(month, unit)
        skills = len(skills_of(month, unit)) if activity in levels.CIVILIAN_WORK else 0
        unit.level = levels.trained_level(unit.level, activity, 1, unit.sorties, skills, month.rules)
        unit.sorties = 0
        if activity == levels.STUDY and unit.studying:
            _study(month, unit)
        elif activity in levels.CIVILIAN_WORK:
            month.tell(unit.realm, Topic.REALM, _civic_work(month, unit, activity))


def _civic_work(month: Month, unit: Unit, activity: str) -> str:
    actions = civic_actions(unit.men, month.rules)
    if not actions:
        return f"{unit.name} has too few men to give a civic action ({activity})."
    gives = f"{unit.name} gives {counted(actions, 'civic action')} ({activity})"
    return f"{gives}, so its {counted(unit.men, 'man')} count apart from the people."


def _activity(month: Month, unit: Unit) -> str:
    army = month.armies.get(unit.force)
    if not unit.in_arms:
        return levels.RECOVER
    if unit.status == PATROL:
        return unit.activity or "Patrol"
    return levels.TRAVEL if army and army.marched and unit.activity in SETTLED_WORK else unit.activity


def _study(month: Month, unit: Unit) -> None:
    if lacked := skills_lacked(month, unit, unit.studying):
        unit.months_studied += 1
        if unit.months_studied < month.rules.study_months:
            return
        take_up(month, unit, lacked[0], lacked[:1])
        unit.months_studied = 0
        month.tell(unit.realm, Topic.UNITS, f"{unit.name} has learnt {lacked[0]}.")
    if len(lacked) <= 1:
        try:
            take_up(month, unit, unit.studying, [])
        except Refusal as refusal:
            month.fail(unit, "studying", unit.realm, f"{unit.name}: becoming {unit.studying}", refusal)
            return
        as_what = f", and is now {unit.type}" * (unit.studying == unit.type)
        month.tell(unit.realm, Topic.UNITS, f"{unit.name} has finished its studies{as_what}.")
        unit.studying, unit.activity, unit.months_studied = "", "", 0
