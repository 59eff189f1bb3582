"""SKM's attack and defence ratings (AR and DR), and what they are good for."""

from warledger_rules.house import Rules
from warledger_rules.rounding import exact, round_down, round_up
from warledger_rules.troops import Company, Troop

AR, DR = "AR", "DR"
NORMAL, ADVANTAGE, DISADVANTAGE, UNGUARDED = STANCES = ("Normal", "Advantage", "Disadvantage", "Unguarded")


def stance_factor(rating: str, stance: str, rules: Rules) -> float:
    if stance == ADVANTAGE:
        return rules.attack_advantage if rating == AR else rules.defence_advantage
    if stance == DISADVANTAGE:
        return rules.attack_disadvantage if rating == AR else rules.defence_disadvantage
    return rules.unguarded_share if stance == UNGUARDED else 1


def modified(total: float, rating: str, stance: str, rules: Rules) -> float:
    scaled = total * stance_factor(rating, stance, rules)
    return round_down(scaled) if stance == UNGUARDED else exact(scaled)


def troop_rating(troop: Troop, men: int, rating: str) -> float:
    return men * (troop.ar if rating == AR else troop.dr)


def force_rating(company: Company, rating: str, stance: str, rules: Rules) -> float:
    return modified(sum(troop_rating(troop, men, rating) for troop, men in company), rating, stance, rules)


def force_speed(troops: list[Troop]) -> float:
    return min(troop.speed for troop in troops)


def level_factor(level: float, rules: Rules) -> float:
    """What a level does to a unit's ratings in the combined game."""
    return max(rules.least_level_factor, 1 + level / rules.levels_to_double)


def damage_dealt(own_ar: float, own_dr: float, enemy_dr: float, rules: Rules) -> float:
    return exact(max(0, own_ar - enemy_dr + own_dr * rules.automatic_damage))


def security_need(families: int, rules: Rules) -> int:
    return round_up(families * rules.hex_security)


def holds_hex(families: int, own_dr: float, enemy_dr: float, rules: Rules) -> bool:
    net = exact(own_dr - enemy_dr)
    return net > 0 and net >= security_need(families, rules)
