"""What soldiers cost their realm, in Malaan and in SKM."""

from math import log2

from warledger_rules.house import Rules
from warledger_rules.rounding import exact, round_down
from warledger_rules.troops import Company, Troop

GOLD, SUBSISTENCE, RESOURCE, MEN = "Gold", "Subsistence", "Resource", "Men"
BAND, FREE_AGENT = CONTRACTS = ("Band", "Free agent")


def mercenary_month(level: float, skills: int, kind: str, rules: Rules) -> float:
    """One man's price for a month."""
    premium = rules.band_premium if kind == BAND else 0
    return max(rules.least_mercenary_price, rules.mercenary_rate * (level + premium + skills))


def mercenary_sortie(level: float, skills: int, kind: str, rules: Rules) -> float:
    """One man's price for a battle, on top of the month's."""
    price = rules.mercenary_rate * (level + skills) if kind == BAND else rules.agent_sortie_fee
    return max(rules.least_mercenary_price, price)


def mercenary_cost(
    men: int, level: float, skills: int, months: float, sorties: int, kind: str, rules: Rules
) -> float:
    by_month = months * mercenary_month(level, skills, kind, rules)
    return exact(men * (by_month + sorties * mercenary_sortie(level, skills, kind, rules)))


def outfit_cost(men: int, mounted: bool, kit: float, rules: Rules) -> float:
    """Gold to house and equip new soldiers. `kit` is one man's arms, armour and horse."""
    for_horse = rules.tack_cost + rules.stabling_cost if mounted else 0
    return exact(men * (rules.housing_cost + rules.uniform_cost + for_horse + kit))


def civic_actions(men: int, rules: Rules) -> int:
    if men < rules.civic_men:
        return 0
    return 1 + round_down(log2(men / rules.civic_men))


def income_penalty(soldiers: int, population: int, rules: Rules) -> float:
    """The share of its income that a realm loses by having so many in arms."""
    points_over = round_down(100 * (soldiers / population - rules.harmless_share))
    return exact(min(1, max(0, points_over) * rules.income_penalty))


def upkeep(troop: Troop, men: int, resource: str) -> float:
    """A month's pay, or a month's Subsistence or Resource on campaign."""
    if resource == GOLD:
        return exact(men * troop.pay)
    return exact(men * (troop.subsistence if resource == SUBSISTENCE else troop.resource))


def hire_cost(troop: Troop, men: int, resource: str) -> float:
    if resource == GOLD:
        return exact(men * troop.hire_gold)
    if troop.hire_resource == 0:
        raise ValueError(f"{troop.name} cannot be hired with Resource, only with gold.")
    return exact(men * troop.hire_resource)


def supply_captured(company: Company, rules: Rules) -> float:
    """The Subsistence won by cutting the supply train of these troops."""
    return exact(rules.supply_captured * sum(upkeep(troop, men, SUBSISTENCE) for troop, men in company))
