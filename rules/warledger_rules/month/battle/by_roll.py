"""The combined game's battle: SKM's ratings and Malaan's levels, turned into points for Princes' roll."""

from math import sqrt

from warledger_rules.battle_roll import battle_points
from warledger_rules.campaign import Unit
from warledger_rules.month.battle.dice import roll_off
from warledger_rules.month.battle.rated import RatedCombat
from warledger_rules.month.battle.sides import Battle, Side
from warledger_rules.month.field.conquest import defence_of
from warledger_rules.ratings import AR, DR, level_factor
from warledger_rules.rounding import exact, figure


class RollCombat(RatedCombat):
    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self.facing: dict[Side, float] = {}
        """The strength that a side turns on each of its enemies."""

    def worth(self, unit: Unit) -> float:
        return level_factor(unit.level, self.rules)

    def describe(self, unit: Unit, rating: str) -> str:
        return (
            f"{super().describe(unit, rating)}, x {figure(self.worth(unit))} for level {figure(unit.level)}"
        )

    def rate(self, side: Side) -> None:
        armies = [army for army in side.armies if army.present]
        strength = sum(self.ratings(side, army)[AR if army in side.attackers else DR] for army in armies)
        self.note_walls(side)
        self.facing[side] = exact((strength + side.walls) / len(side.enemies))
        self.battle.note_total(side, strength + side.walls)

    def clash(self, one: Side, other: Side) -> Side | None:
        facing, rules, pairs = self.facing, self.rules, ((one, other), (other, one))
        points = {side: float(battle_points(facing[side], facing[enemy], rules)) for side, enemy in pairs}
        outcome = roll_off(self.battle, points)
        for side, enemy in pairs:
            share = outcome.points_lost[side] / rules.battle_points
            if facing[side] != facing[enemy]:
                share = share * sqrt(facing[enemy] / facing[side]) if facing[side] else 1
            damage = min(1, share) * defence_of(self.month, side.fighters) / len(side.enemies)
            if outcome.winner is side:
                damage = min(damage, facing[enemy] * rules.winner_loss_cap)
            self.damage[side] += exact(damage)
        return outcome.winner

    def bulk(self, side: Side) -> float:
        """Only men are lost here, so walls have no part in the share that makes a rout."""
        return defence_of(self.month, side.fighters)

    def reward(self, side: Side, won: bool) -> None:
        for unit in side.fighters:
            unit.sorties += 1
