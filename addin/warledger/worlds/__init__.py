"""Seeded worlds of any size, with their wars already under way."""

from random import Random

from warledger.worlds import armies, land, wars, wealth
from warledger.worlds.names import place_names
from warledger_rules.campaign import Campaign, Realm
from warledger_rules.dates import FIRST_MONTH
from warledger_rules.house import MAPS, Game
from warledger_rules.rulebook import default_rulebook

MOST_HEXES = 100_000
LONGEST_SIDE = 999
MOST_REALMS = 2_000
MOST_UNITS = 50_000
MOST_UNITS_TO_A_HEX = 100


def generate(game: Game, columns: int, rows: int, realms: int, units: int, seed: int) -> Campaign:
    """A playable campaign, the same for the same arguments. Malaan has no map, and ignores its size."""
    _require("realms", realms, 1, MOST_REALMS)
    _require("units", units, 0, MOST_UNITS)
    if game in MAPS:
        _require_room(columns, rows, realms, units)
    chance = Random(seed)
    names = place_names(chance)
    campaign = Campaign(default_rulebook(game, seed), FIRST_MONTH)
    campaign.realms = {name: Realm(name) for _, name in zip(range(realms), names, strict=False)}
    if game not in MAPS:
        armies.raise_garrisons(campaign, units, chance)
        return campaign
    campaign.hexes = land.terrain(columns, rows, realms, chance)
    domains = land.divide(campaign, chance)
    for domain in domains.values():
        wealth.settle(domain, campaign.book, names, chance)
    shares = armies.shares(domains, units)
    fronts = wars.declare(campaign, shares, chance)
    for name, count in shares.items():
        realm = campaign.realms[name]
        troops, forces = armies.raise_army(campaign, realm, domains[name], count, chance)
        wealth.endow(realm, domains[name], troops, campaign.book)
        wars.deploy(campaign, forces, fronts[name], chance)
    return campaign


def _require(what: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise ValueError(f"A world cannot have {number:,} {what}. Ask for {least} to {most:,}.")


def _require_room(columns: int, rows: int, realms: int, units: int) -> None:
    _require("columns", columns, 1, LONGEST_SIDE)
    _require("rows", rows, 1, LONGEST_SIDE)
    hexes = columns * rows
    _require("hexes", hexes, 1, MOST_HEXES)
    if realms > hexes:
        raise ValueError(
            f"{realms:,} realms need a hex each, and the map has {hexes:,}. Ask for a larger map."
        )
    if units > hexes * MOST_UNITS_TO_A_HEX:
        raise ValueError(
            f"A map of {hexes:,} hexes can feed {hexes * MOST_UNITS_TO_A_HEX:,} units, not {units:,}. "
            "Ask for a larger map."
        )
