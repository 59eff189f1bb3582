"""All that a table has agreed to play by: house rules, the lists of troops and terrain, and the dice seed."""

from dataclasses import dataclass, field
from functools import cache

from warledger_rules.house import Game, Rules, default_rules
from warledger_rules.names import Catalogue, catalogue
from warledger_rules.regiment_types import BASES, UPGRADES, Base, Upgrade
from warledger_rules.terrain import TERRAINS, Terrain
from warledger_rules.troops import MALAAN_TROOPS, SKILLS, SKM_TROOPS, Skill, Troop


@dataclass(frozen=True, eq=False)
class Rulebook:
    game: Game = Game.COMBINED
    seed: int = 1
    rules: Rules = field(default_factory=Rules)
    troops: Catalogue[Troop] = field(default_factory=lambda: catalogue("troop type", SKM_TROOPS))
    skills: Catalogue[Skill] = field(default_factory=lambda: catalogue("skill", SKILLS))
    terrains: Catalogue[Terrain] = field(default_factory=lambda: catalogue("terrain", TERRAINS))
    bases: Catalogue[Base] = field(default_factory=lambda: catalogue("regiment", BASES))
    upgrades: Catalogue[Upgrade] = field(default_factory=lambda: catalogue("upgrade", UPGRADES))


STANDARD = Rulebook()
"""What the functions follow outside a campaign: each rule as in the game that it comes from."""


@cache
def default_rulebook(game: Game, seed: int = 1) -> Rulebook:
    troops = MALAAN_TROOPS if game is Game.MALAAN else SKM_TROOPS
    return Rulebook(game, seed, default_rules(game), catalogue("troop type", troops))
