"""Malaan's levels: how recruits, training, duty and a change of type move a unit's mean level."""

from warledger_rules.house import Rules
from warledger_rules.rounding import exact

TRAIN, STUDY, TRAVEL, RECOVER = "Train", "Study", "Travel", "Recover"
DUTIES = ("Patrol", "Guard", "Police")
CIVILIAN_WORK = ("Farm", "Build")
ACTIVITIES = (TRAIN, *DUTIES, RECOVER, TRAVEL, STUDY, *CIVILIAN_WORK)


def founding_level(skills: int, rules: Rules) -> float:
    """The level of a wholly new unit."""
    return exact(rules.recruit_level - rules.founding_penalty * skills)


def blended_level(soldiers: int, level: float, joining: int, their_level: float) -> float:
    return exact((soldiers * level + joining * their_level) / (soldiers + joining))


def joining_level(level: float, skills_lacked: int, rules: Rules) -> float:
    """What men count as in a unit that has skills which they lack."""
    return level - rules.joining_penalty * skills_lacked


def recruit_level(recruits: int, soldiers: int, level: float, skills: int, rules: Rules) -> float:
    """A unit's mean level once raw recruits have joined it, or founded it."""
    if soldiers == 0:
        return founding_level(skills, rules)
    return blended_level(soldiers, level, recruits, joining_level(rules.recruit_level, skills, rules))


def raised(level: float, gain: float, cap: float) -> float:
    """A cap stops a gain, but never lowers a level that is already past it."""
    return exact(max(level, min(level + gain, cap)))


def after_month(level: float, activity: str, skills: int, rules: Rules) -> float:
    if activity == TRAIN:
        gain = rules.training_below_zero if level < 0 else rules.training_gain
        return raised(level, gain, rules.training_cap)
    if activity in DUTIES:
        return raised(level, rules.duty_gain, rules.duty_cap)
    if activity in CIVILIAN_WORK:
        return exact(min(level, max(level - rules.civilian_loss, founding_level(skills, rules))))
    return level


def trained_level(level: float, activity: str, months: int, sorties: int, skills: int, rules: Rules) -> float:
    """The level after months of one activity, with that many battles in all."""
    level = exact(level)
    for _ in range(months):
        level = after_month(level, activity, skills, rules)
    return exact(level + rules.sortie_gain * sorties)


def converted_level(level: float, new_skills: int, rules: Rules) -> float:
    return exact(level - rules.converting_penalty * new_skills)


def study_months(new_skills: int, rules: Rules) -> int:
    return rules.study_months * new_skills
