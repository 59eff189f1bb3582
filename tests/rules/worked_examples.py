"""Calls of the worksheet functions, each with the result that the games' texts or our rulings give."""

from typing import NamedTuple

from warledger.functions import FUNCTIONS

FORCE = (("Light Infantry", "Heavy Infantry", "Knight"), (100, 50, 1))
FOOT = (("Light Infantry",), (100,))
FRANCESCO = ("Household Heavy Cavalry", "Levy Heavy Polearms", "Levy Crossbowman", "Professional Polearms")
TYPES = ("Peasant", "Light Infantry", "Archer", "Heavy Infantry", "Horse Archer", "Cavalry", "Knight")


class Example(NamedTuple):
    rule: str
    function: str
    arguments: tuple
    expected: object

    def __str__(self):
        return self.rule

    def result(self, book):
        """A tuple is a column of cells, in the arguments as in the result."""
        cells = [[[value] for value in each] if isinstance(each, tuple) else each for each in self.arguments]
        result = FUNCTIONS[self.function].call(book, *cells)
        return tuple(row[0] for row in result) if isinstance(result, list) else result


# fmt: off
EXAMPLES = [Example(*row) for row in [
    ("20 recruits join 200 medium cavalry", "RECRUIT_LEVEL", (20, 200, 0.5, 2), 58 / 220),
    ("10 recruits join 400 foot, where the text miscounts", "RECRUIT_LEVEL", (10, 400, 1), 391 / 410),
    ("100 recruits join 50 light cavalry", "RECRUIT_LEVEL", (100, 50, 0.3, 1), -0.9),
    ("new light cavalry and new light foot", "RECRUIT_LEVEL", (100, 0, 0, (1, 0)), (-1.8, -0.9)),
    ("a month of training", "TRAIN_LEVEL", ((-0.6, 0.5), "Train"), (-0.3, 0.7)),
    ("foot become light cavalry at once", "CONVERT_LEVEL", (1, 1), 0.2),
    ("foot become medium cavalry at once, or half at once", "CONVERT_LEVEL", (0.5, (2, 1)), (-1.1, -0.3)),
    ("study takes four months a skill", "CONVERT_MONTHS", ((1, 2),), (4, 8)),
    ("study keeps the level", "TRAIN_LEVEL", ((1, 0.5), "Study", (4, 8)), (1, 0.5)),
    ("a cut train gives half its food", "SUPPLY_CAPTURED", FORCE, 104),
    ("200 families need a net DR of 20", "HEX_CONTROL", (200, (51, 40, 59, 60), (40, 51, 40, 40)),
     (False, False, False, True)),
    ("Francesco attacks in the hills", "REGIMENT_STRENGTH", (FRANCESCO, "Attack", "Hills"), (4, 2, 1, 2)),
    ("the bandits defend, and then pursue", "REGIMENT_STRENGTH",
     (("Levy Crossbowmen", "Levy Infantry", "Levy Crossbowmen"), ("Defend", "Defend", "Attack"), "Hills"),
     (2, 1, 1)),
    ("Francesco loses 12 to 13", "BATTLE_RESULT",
     (9, 9, 3, 4, ("Winner", "Attack", "Defence", "Attacker loss", "Defender loss")),
     ("Defender", 12, 13, 2, 1)),
    ("Francesco defends with 8", "REGIMENT_STRENGTH", (FRANCESCO[:3], "Defend", "Hills"), (4, 2, 2)),
    ("the pursuers' odds", "BATTLE_ODDS", (4, 8, ("Win", "Tie", "Loss")), (1 / 36, 2 / 36, 33 / 36)),
    ("the starting army", "REGIMENT_STRENGTH", (("Household Heavy Cavalry", "Levy", "Levy"),), (4, 1, 1)),
    ("its household in the open", "REGIMENT_STRENGTH", ("Household Heavy Cavalry", "Attack", "Plains"), 5),
    ("its upkeep", "REGIMENT_UPKEEP", (("Household Heavy Cavalry", "Levy"),), (2, 0)),
    ("ten archers and ten cavalry", "BATTLE_DAMAGE", ((5, 40), (40, 10), (10, 40)), (5, 2.5)),
    ("monthly pay", "UPKEEP", (TYPES,), (0.5, 2, 3, 5, 6, 8, 20)),
    ("campaign food", "UPKEEP", (TYPES, 1, "Subsistence"), (0.5, 1, 1, 2, 5, 5, 8)),
    ("campaign Resource", "UPKEEP", (TYPES, 1, "Resource"), (0.5, 1, 1, 2, 2, 2, 10)),
    ("hiring in gold", "HIRE_COST", (TYPES,), (1, 12, 18, 30, 36, 48, 120)),
    ("hiring in Resource", "HIRE_COST", (TYPES[3:], 1, "Resource"), (3, 5, 5, 10)),
    ("a force hired for 2,820", "HIRE_COST", FORCE, (1200, 1500, 120)),
    ("or for 1,200 and 160 Resource", "HIRE_COST", (FORCE[0][1:], FORCE[1][1:], "Resource"), (150, 10)),
    ("its pay of 470", "UPKEEP", FORCE, (200, 250, 20)),
    ("its pace", "FORCE_SPEED", (FORCE[0],), 0.5),
    ("AR by stance", "FORCE_RATING", (*FOOT, "AR", ("Advantage", "Disadvantage", "Normal", "Unguarded")),
     (150, 200 / 3, 100, 25)),
    ("DR by stance", "FORCE_RATING", (*FOOT, "DR", ("Advantage", "Disadvantage", "Normal", "Unguarded")),
     (200, 50, 100, 25)),
    ("unguarded rounds down", "FORCE_RATING",
     (("Light Infantry", "Cavalry"), (6, 1), ("AR", "DR"), "Unguarded"),
     (2, 1)),
    ("equal foot: plain, stumbling, attacking a defence and defending", "BATTLE_DAMAGE",
     ((100, 200 / 3, 200 / 3, 100), (100, 100, 100, 200), (100, 100, 200, 100)), (25, 0, 0, 50)),
    ("50 cavalry eat less on foot", "UPKEEP", (("Cavalry", "Light Infantry"), 50, "Subsistence"), (250, 50)),
    ("training passes exactly through 0", "TRAIN_LEVEL", (-0.9, "Train", (1, 2, 3, 4, 5, 6, 7, 8)),
     (-0.6, -0.3, 0, 0.2, 0.4, 0.6, 0.8, 1)),
    ("training crosses 0, stops at 1 and lowers nothing", "TRAIN_LEVEL",
     ((-0.1, 0.9, 1.2), "Train"), (0.2, 1, 1.2)),
    ("new units reach level 0", "TRAIN_LEVEL",
     ((-0.9, -1.8, -2.7, -3.6), "Train", (3, 6, 9, 12)), (0, 0, 0, 0)),
    ("and level 1", "TRAIN_LEVEL", ((-0.9, -1.8, -2.7, -3.6), "Train", (8, 11, 14, 17)), (1, 1, 1, 1)),
    ("and no sooner", "TRAIN_LEVEL", ((-0.9, -3.6), "Train", (7, 16)), (0.8, 0.8)),
    ("duty, rest and civilian work", "TRAIN_LEVEL", (0.5, ("Guard", "Travel", "Farm")), (0.6, 0.5, 0.3)),
    ("the sample legion for a month", "MERC_COST", (450, 0.75, (1, 2, 3)), (1237.5, 1687.5, 2137.5)),
    ("and for a sortie", "MERC_COST", (450, 0.75, (1, 2, 3), 0, 1), (787.5, 1237.5, 1687.5)),
    ("a band without and with three sorties", "MERC_COST", (100, 1, 1, 1, (0, 3)), (300, 900)),
    ("a raw band never pays to fight", "MERC_COST", (100, -0.9, 0, 1, (0, 1)), (10, 10)),
    ("a free agent", "MERC_COST", (1, 2, 1, 1, (0, 2), "Free agent"), (3, 5)),
    ("civic actions", "CIVIC_ACTIONS", ((99, 100, 399, 450, 800),), (0, 1, 2, 3, 4)),
    ("the income penalty", "INCOME_PENALTY", ((1000, 1500, 2000), 10_000), (0, 0.05, 0.1)),
    ("housing 100 light cavalry", "OUTFIT_COST", (100, True), 6200),
    ("regiments' costs", "REGIMENT_COST",
     ((*FRANCESCO, "Professional Heavy Cavalry", "Noble Heavy Cavalry"),), (6, 3, 2, 3, 4, 8)),
    ("regiments' upkeep", "REGIMENT_UPKEEP",
     ((*FRANCESCO, "Professional Heavy Cavalry", "Noble Heavy Cavalry"),), (2, 1.5, 0.5, 2, 5, 3)),
    ("landless nobles", "REGIMENT_UPKEEP", ("Noble Heavy Cavalry", True), 7),
    ("engines' costs", "REGIMENT_COST",
     (("Rams", "Catapult", "Ballistae", "Gunpowder Artillery"),), (1, 2, 2, 4)),
    ("engines' upkeep", "REGIMENT_UPKEEP", (("Rams", "Catapult", "Ballistae", "Bombard"),), (1, 2, 1, 3)),
    ("a great galley's cost", "REGIMENT_COST", ("Ship Oared Extra Size Extra Size",), 4),
    ("a great galley's strength", "REGIMENT_STRENGTH", ("Ship Oared Extra Size Extra Size",), 2),
    ("a great galley's upkeep", "REGIMENT_UPKEEP", ("Ship Oared Extra Size Extra Size",), 7),
    ("land tax, with levies kept", "LAND_TAX", (7, (0, 3, 8)), (35, 20, 0)),
    ("wins by lead", "BATTLE_ODDS",
     (tuple(range(7)), 0), tuple(n / 36 for n in (15, 21, 26, 30, 33, 35, 36))),
    ("ties by lead", "BATTLE_ODDS",
     (tuple(range(7)), 0, "Tie"), tuple(n / 36 for n in (6, 5, 4, 3, 2, 1, 0))),
    ("losses by lead", "BATTLE_ODDS",
     (tuple(range(7)), 0, "Loss"), tuple(n / 36 for n in (15, 10, 6, 3, 1, 0, 0))),
    ("tactics of three levies", "TACTIC_MODIFIER", (("Levy",) * 3,), -2),
    ("tactics of three professionals", "TACTIC_MODIFIER", (("Professional",) * 3,), -1),
    ("tactics of two professionals", "TACTIC_MODIFIER", (("Professional",) * 2,), 0),
    ("points in proportion, half up and at least 1", "BATTLE_POINTS", ((100, 50, 1), 100), (9, 5, 1)),
    ("hexes apart", "HEX_DISTANCE", ("0303", ("0303", "0403", "0404", "0603", "0307")), (0, 1, 2, 3, 4)),
]]
# fmt: on
