"""What land and towns yield, and what spoils."""

from collections import Counter, defaultdict
from typing import NamedTuple

from warledger_rules.campaign import Hex
from warledger_rules.events import Topic
from warledger_rules.month.realm.manpower import working_share
from warledger_rules.month.state import Month
from warledger_rules.orders import Verb
from warledger_rules.prices import BAND, GOLD, RESOURCE, SUBSISTENCE, income_penalty
from warledger_rules.rounding import exact, figure


class Yield(NamedTuple):
    gold: float
    subsistence: float
    resource: float

    def times(self, factor: float) -> "Yield":
        return Yield(self.gold * factor, self.subsistence * factor, self.resource * factor)


def hex_yield(month: Month, hex: Hex) -> Yield:
    """A month's tax, harvest and Resource, before anyone has eaten."""
    rules = month.rules
    working = min(hex.families, rules.most_families)
    farmers = working * (rules.default_farm_share if hex.farm_share is None else hex.farm_share)
    rating = month.book.terrains[hex.terrain].food if hex.food is None else hex.food
    mood = rules.unsettled_yield if hex.unsettled else 1
    others = working - farmers
    return Yield(
        working * rules.tax_per_family * mood, farmers * rating, others * rules.resource_per_family * mood
    )


def produce(month: Month) -> None:
    """A hex that is sacked, or that nobody holds, gives its owner nothing and eats none of its food."""
    yields: defaultdict[str, list[Yield]] = defaultdict(list)
    families: Counter[str] = Counter()
    mouths: Counter[str] = Counter()
    for hex in month.hexes.values():
        sack = month.sacked.get(hex.name)
        families[hex.owner] += hex.families
        if hex.owner and not sack and hex.name not in month.unheld:
            yields[hex.owner].append(hex_yield(month, hex))
            mouths[hex.owner] += hex.families
        hex.plundered *= sack is Verb.PLUNDER
        hex.commandeered *= sack is Verb.COMMANDEER
        if hex.unsettled and not sack:
            hex.unsettled -= 1
    for realm, units in month.units_by_realm().items():
        if not yields[realm]:
            continue
        working = working_share(month, units, families[realm])
        total = Yield(*map(sum, zip(*yields[realm], strict=True))).times(working)
        month.post(realm, "Tax", GOLD, total.gold)
        month.post(realm, "Harvest", SUBSISTENCE, total.subsistence)
        month.post(realm, "Production", RESOURCE, total.resource)
        if working < 1 and families[realm]:
            month.tell(
                realm, Topic.REALM, f"So many are in arms that {1 - working:.0%} of all work stands idle."
            )
        _feed_families(month, realm, mouths[realm] * month.rules.food_per_family)


def _feed_families(month: Month, realm: str, need: float) -> None:
    eaten = min(need, month.stock(realm, SUBSISTENCE))
    month.post(realm, "Eaten", SUBSISTENCE, -eaten)
    if exact(need - eaten):
        month.tell(realm, Topic.HUNGER, f"The realm's families are {figure(need - eaten)} Subsistence short.")


def spoil(month: Month) -> None:
    share = month.rules.spoilage_share
    for name, realm in month.realms.items():
        month.post(name, "Spoiled", SUBSISTENCE, -realm.subsistence * share)
    for force in month.campaign.forces.values():
        force.subsistence = exact(force.subsistence * (1 - share))


def town_income(month: Month) -> None:
    """Malaan's realms: a typed income, less the penalty for too large an army. Hired bands do not count."""
    for name, units in month.units_by_realm().items():
        realm = month.realms[name]
        soldiers = sum(unit.men for unit in units if unit.contract != BAND)
        penalty = income_penalty(soldiers, realm.population, month.rules) if realm.population else 0
        month.post(name, "Income", GOLD, realm.income)
        month.post(name, "Income lost to the army", GOLD, -realm.income * penalty)
        if penalty:
            text = f"With {soldiers / realm.population:.1%} in arms, income falls by {penalty:.0%}."
            month.tell(name, Topic.REALM, text)
