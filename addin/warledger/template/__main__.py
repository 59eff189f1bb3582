"""Rebuilds the ready-to-open samples: `python -m warledger.template workbook_templates`."""

from argparse import ArgumentParser
from itertools import product
from pathlib import Path

from warledger.moving.targets import LIBREOFFICE, WEB, WINDOWS, suffix
from warledger.template import sample, workbook_bytes
from warledger_rules.house import Game

_WANTED = [*product(Game, (WINDOWS, WEB)), (Game.COMBINED, LIBREOFFICE)]
READY_MADE = {f"{game.lower()}-{target}{suffix(target)}": (game, target) for game, target in _WANTED}

if __name__ == "__main__":
    parser = ArgumentParser(
        description="Write each game's sample workbooks, replacing those of the same names."
    )
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for name, (game, target) in READY_MADE.items():
        (folder / name).write_bytes(workbook_bytes(sample(game), target))
