"""Wages and mercenaries' fees. A unit is paid in full or not at all."""

from warledger_rules.campaign import DISBANDED, Unit
from warledger_rules.events import Topic
from warledger_rules.month.realm.training import skills_of
from warledger_rules.month.state import Month
from warledger_rules.prices import GOLD, mercenary_cost, upkeep
from warledger_rules.rounding import exact, figure


def mercenary_fee(month: Month, unit: Unit) -> float:
    """The usual price, where none has been haggled."""
    if not unit.contract:
        return 0
    terms = (unit.men, unit.level, len(skills_of(month, unit)))
    by_month, by_sortie = unit.price, unit.sortie_price
    if by_month is None:
        by_month = mercenary_cost(*terms, 1, 0, unit.contract, month.rules)
    if by_sortie is None:
        by_sortie = mercenary_cost(*terms, 0, 1, unit.contract, month.rules)
    return exact(by_month + by_sortie * unit.sorties)


def pay(month: Month) -> None:
    """Mercenaries first, as they would leave, and then the best paid. Malaan's types have no pay."""
    serving = [unit for unit in month.units() if unit.in_arms]
    for unit in sorted(
        serving, key=lambda unit: (not unit.contract, -month.troop(unit).pay, -unit.men, unit.name)
    ):
        wage, fee = upkeep(month.troop(unit), unit.men, GOLD), mercenary_fee(month, unit)
        if (owed := exact(wage + fee)) <= max(0, month.realms[unit.realm].gold):
            month.post(unit.realm, "Wages", GOLD, -wage)
            if fee:
                month.post(unit.realm, "Mercenary fees", GOLD, -fee)
        elif unit.contract:
            month.tell(unit.realm, Topic.UNPAID, f"{unit.name} is owed {figure(owed)} Gold, and leaves.")
            month.remove(unit, "Left unpaid", DISBANDED)
        else:
            month.tell(unit.realm, Topic.UNPAID, f"{unit.name} is owed {figure(owed)} Gold, and loses heart.")
            month.shaken.add(unit.name)
