"""The Start sheet: labels, each with its value in the next cell to the right."""

from dataclasses import dataclass

from warledger.values import Choice, Kind, Month, Number, Text
from warledger_rules.house import Game

START_SHEET = "Start"
FORMAT_VERSION = 1
SUMMARY_LINES = 8


@dataclass(frozen=True)
class Label:
    text: str
    kind: Kind
    name: str = ""
    """The defined name by which macros and formulas find the value."""


DATE = Label("Date", Month(), "Warledger_Date")
GAME = Label("Game", Choice("game", tuple(Game)))
SEED = Label("Dice seed", Number(whole=True), "Warledger_Seed")
VERSION = Label("Format version", Number(1, whole=True))
OPEN_PROBLEMS = Label("Open problems", Text())
SUMMARY = Label("Last month", Text())
"""Its value is the first of `SUMMARY_LINES` cells, one below the other."""

LABELS = (DATE, GAME, SEED, VERSION, OPEN_PROBLEMS, SUMMARY)
NO_PROBLEMS = "None"
