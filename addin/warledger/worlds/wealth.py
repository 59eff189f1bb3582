"""People, towns and treasuries, such that each realm feeds itself and can pay its army."""

from collections.abc import Iterator
from math import ceil
from random import Random

from warledger_rules import regiments
from warledger_rules.campaign import Hex, Realm, Unit
from warledger_rules.house import Game
from warledger_rules.rulebook import Rulebook

HEXES_TO_A_TOWN = 12
FAMILIES_FOR_FOOD = 150
"""A hex has about this many families for each point of its terrain's food."""
FOOD_MARGIN = 1.15
FERTILE = 3
MONTHS_IN_HAND = 6


def settle(domain: list[Hex], book: Rulebook, names: Iterator[str], chance: Random) -> None:
    towns = [domain[0], *chance.sample(domain[1:], len(domain) // HEXES_TO_A_TOWN)]
    for town in towns:
        town.label = next(names)
    if book.game is Game.PRINCES:
        _lay_out_parcels(domain, towns, book, chance)
    else:
        _house_families(domain, towns, book, chance)


def _lay_out_parcels(domain: list[Hex], towns: list[Hex], book: Rulebook, chance: Random) -> None:
    for hex in domain:
        hex.parcels = int(book.terrains[hex.terrain].food * chance.uniform(0.5, 1.5))
        hex.loot = hex.parcels + 1
    for town in towns:
        town.parcels += 4
        town.town_tax, town.trade_tax = chance.randint(2, 6), chance.randint(0, 4)
        town.stronghold, town.loot = chance.randint(1, 3), chance.randint(8, 15)


def _house_families(domain: list[Hex], towns: list[Hex], book: Rulebook, chance: Random) -> None:
    rules = book.rules
    for hex in domain:
        hex.families = 10 * round(
            book.terrains[hex.terrain].food * FAMILIES_FOR_FOOD * chance.uniform(0.07, 0.13)
        )
    for town in towns:
        town.families = rules.most_families
    families = sum(hex.families for hex in domain)
    for town in towns:
        town.stronghold = 10 * round(families * rules.realm_security * 0.08 / len(towns))

    def harvest(hex: Hex) -> float:
        return hex.families * rules.default_farm_share * (hex.food or book.terrains[hex.terrain].food)

    lacking = families * rules.food_per_family * FOOD_MARGIN - sum(map(harvest, domain))
    for hex in sorted(domain, key=lambda hex: -hex.families):
        if lacking > 0:
            lacking += harvest(hex)
            hex.food = FERTILE
            lacking -= harvest(hex)


def endow(realm: Realm, domain: list[Hex], units: list[Unit], book: Rulebook) -> None:
    if book.game is Game.PRINCES:
        upkeep = sum(regiments.upkeep(regiments.read_regiment(unit.type, book), False) for unit in units)
        upkeep += len(units)  # for the reinforcements, which are never more
        domain[0].town_tax += max(0, ceil(upkeep - sum(hex.town_tax + hex.trade_tax for hex in domain)))
        realm.gold = 20 + ceil(2 * upkeep)
        realm.veterans, realm.engineers = 2, 1
        return
    families = sum(hex.families for hex in domain)
    pay = sum(book.troops[unit.type].pay * unit.men for unit in units)
    realm.gold = 100 * ceil(MONTHS_IN_HAND * max(pay, families) / 100)
    realm.subsistence, realm.resource = families, families // 2
