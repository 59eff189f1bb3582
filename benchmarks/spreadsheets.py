"""Formulas and buttons in each spreadsheet that can be run or modelled here."""

from pathlib import Path
from time import perf_counter

import ironcalc

from benchmarks import excel as add_in
from benchmarks import libreoffice as calc
from benchmarks.campaigns import LARGE, USUAL, build
from benchmarks.measuring import alone, faster, within
from warledger.moving import copy_for
from warledger_rules.house import Game

SIZES = {"usual": USUAL, "large": LARGE}


def excel(folder: Path, game: Game, seed: int) -> None:
    within("A button press, large / usual", *add_in.button_calls(game, seed), 1, "calls")
    faster("5,000 results in one call / 5,000 calls", *add_in.column_seconds(), 20)
    ours, peer = add_in.call_seconds()
    within("One call with house rules / an empty function", ours * 1000, peer * 1000, 1.3, "ms")


def libreoffice(folder: Path, game: Game, seed: int) -> None:
    if not calc.can_run():
        print("LibreOffice cannot run here.")
        return
    for name, size in SIZES.items():
        for step, seconds in calc.seconds(build(folder, game, size, seed)).items():
            alone(f"LibreOffice: {step}, {name}", seconds)


def native(folder: Path, game: Game, seed: int) -> None:
    for name, size in SIZES.items():
        copy_for(build(folder, game, size, seed), path := folder / f"web-{name}.xlsx", "web")
        model = ironcalc.load_from_xlsx(str(path), "en", "UTC")
        began = perf_counter()
        model.evaluate()
        alone(f"ironcalc: every formula, {name}", perf_counter() - began)
