"""The combined game's battle: SKM's ratings and Malaan's levels, turned into points for Princes' roll."""

from math import sqrt

from warledger_rules.battle_roll import battle_points
from warledger_rules.campaign import Unit
from warledger_rules.events import Step
from warledger_rules.month.battle.dice import roll_off
from warledger_rules.month.battle.rated import RatedCombat
from warledger_rules.month.battle.sides import Battle, Side
from warledger_rules.month.field.conquest import defence_of
from warledger_rules.month.wording import counted, factor
from warledger_rules.ratings import AR, DR, level_factor, troop_rating
from warledger_rules.rounding import exact, figure


class RollCombat(RatedCombat):
    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self.facing: dict[Side, float] = {}
        """The strength that a side turns on each of its enemies."""

    def worth(self, unit: Unit) -> float:
        return level_factor(unit.level, self.rules)

    def describe(self, unit: Unit, rating: str) -> str:
        each = troop_rating(self.month.troop(unit), 1, rating)
        return f"{rating} {factor(each)} each, x {factor(self.worth(unit))} for level {figure(unit.level)}"

    def rate(self, side: Side) -> None:
        armies = [army for army in side.armies if army.present]
        strength = sum(self.ratings(side, army)[AR if army in side.attackers else DR] for army in armies)
        self.note_walls(side)
        self.facing[side] = exact((strength + side.walls) / len(side.enemies))
        self.battle.note_total(side, strength + side.walls)

    def clash(self, one: Side, other: Side) -> Side | None:
        facing, rules, pairs = self.facing, self.rules, ((one, other), (other, one))
        points = {side: float(battle_points(facing[side], facing[enemy], rules)) for side, enemy in pairs}
        for side, enemy in pairs:
            against = f"Strength {figure(facing[side])} against {figure(facing[enemy])}"
            detail = f"{against} counts as {counted(points[side], 'point')}."
            self.battle.note(side.realm, Step.TOTAL, side.name, points[side], detail)
        outcome = roll_off(self.battle, points)
        for side, enemy in pairs:
            self._hurt(side, enemy, outcome.points_lost[side], won=outcome.winner is side)
        return outcome.winner

    def _hurt(self, side: Side, enemy: Side, points: float, won: bool) -> None:
        own, theirs, rules = self.facing[side], self.facing[enemy], self.rules
        at_stake = defence_of(self.month, side.fighters) / len(side.enemies)
        if not at_stake:
            return
        if own or not theirs:
            odds = sqrt(theirs / own) if own else 1
            damage = min(1, points / rules.battle_points * odds) * at_stake
            why = f"{figure(points)}/{rules.battle_points} of DR {figure(at_stake)}"
            why += f", x {factor(odds)} for the odds" * (odds != 1)
        else:
            damage, why = at_stake, "all its DR, as it has no strength"
        if won and damage > theirs * rules.winner_loss_cap:
            damage = theirs * rules.winner_loss_cap
            why = f"the most that a winner can, {rules.winner_loss_cap:.0%} of the loser's strength"
        self.damage[side] += exact(damage)
        self.battle.note(side.realm, Step.LOSS, side.name, None, f"To {enemy.name} it loses {why}.")

    def bulk(self, side: Side) -> float:
        """Only men are lost here, so walls have no part in the share that makes a rout."""
        return defence_of(self.month, side.fighters)

    def reward(self, side: Side, won: bool) -> None:
        for unit in side.fighters:
            unit.sorties += 1
