"""How many men a realm can have in arms. Mercenaries do not count: they come from no family of its own."""

from warledger_rules.campaign import Unit
from warledger_rules.month.state import Month, Refusal
from warledger_rules.rounding import figure, round_down


def men_in_arms(units: list[Unit]) -> int:
    return sum(unit.men for unit in units if unit.in_arms and not unit.contract)


def check_room(month: Month, realm: str, men: int) -> None:
    """Men who are paid for and on their way count too."""
    most = round_down(month.families[realm] * month.rules.most_soldiers_per_family)
    serving = men_in_arms(month.rosters[realm]) + month.called_up[realm]
    if serving + men > most:
        raise Refusal(f"{realm} can have {figure(most)} men in arms, and has {figure(serving)} already.")


def working_share(month: Month, units: list[Unit], families: int) -> float:
    """The share of its families that a realm's army leaves at work."""
    excess = max(0, men_in_arms(units) - families * month.rules.soldiers_per_family)
    return max(0, 1 - excess * month.rules.idle_families / families) if families else 0
