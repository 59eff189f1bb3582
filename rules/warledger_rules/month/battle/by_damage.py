"""SKM's battle: no dice, and each side deals its damage at the same time."""

from warledger_rules.campaign import Unit
from warledger_rules.events import Prospect, Step
from warledger_rules.month.battle.rated import RatedCombat
from warledger_rules.month.battle.sides import Battle, Side
from warledger_rules.month.wording import factor
from warledger_rules.ratings import AR, DR, damage_dealt
from warledger_rules.rounding import exact, figure


class DamageCombat(RatedCombat):
    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self.facing: dict[Side, tuple[float, float]] = {}
        """The AR and DR that a side turns on each of its enemies."""

    def describe(self, unit: Unit, rating: str) -> str:
        """Both ratings count here, whatever the role."""
        troop = self.month.troop(unit)
        return f"AR {factor(troop.ar)} and DR {factor(troop.dr)} each"

    def rate(self, side: Side) -> None:
        rated = [self.ratings(side, army) for army in side.armies if army.present]
        self.note_walls(side)
        ar, dr = sum(each[AR] for each in rated), sum(each[DR] for each in rated) + side.walls
        shares = len(side.enemies)
        self.facing[side] = ar / shares, dr / shares
        self.battle.note_total(side, ar if side.attacking else dr, f"AR {figure(ar)} and DR {figure(dr)}")

    def clash(self, one: Side, other: Side) -> Side | None:
        """Whoever loses the smaller share of its DR wins."""
        lead = exact(self._strike(one, other) - self._strike(other, one))
        chances = (float(lead > 0), float(lead == 0), float(lead < 0))
        self.month.events.prospects.append(
            Prospect(self.month.turn or 0, self.battle.hex, one.name, other.name, *chances)
        )
        return None if lead == 0 else one if lead > 0 else other

    def reward(self, side: Side, won: bool) -> None:
        """SKM's troops do not gain from experience."""

    def _strike(self, side: Side, enemy: Side) -> float:
        (ar, dr), (_, enemy_dr) = self.facing[side], self.facing[enemy]
        damage = damage_dealt(ar, dr, enemy_dr, self.rules)
        self.damage[enemy] += damage
        automatic = f"{figure(dr * self.rules.automatic_damage)} for its own DR"
        deals = f"It deals {figure(damage) if damage else 'no'} damage to {enemy.name}"
        detail = f"{deals}: AR {figure(ar)} - the enemy's DR {figure(enemy_dr)} + {automatic}."
        self.battle.note(side.realm, Step.TOTAL, side.name, damage, detail)
        return min(1, damage * len(enemy.enemies) / self.bulk(enemy))
