"""Times each feature beside its peer in the same run, and prints the ratios."""

import argparse
import os
import platform
from pathlib import Path
from secrets import randbelow
from tempfile import TemporaryDirectory

from benchmarks import files, odds, spreadsheets
from warledger_rules.house import Game

FOR_EACH_GAME = {"peers": files.peers, "age": files.age, "others": files.others, "scale": files.scale}
ONCE = {
    "help": files.start_up,
    "odds": lambda folder, game, seed: odds.compare(),
    "excel": spreadsheets.excel,
    "libreoffice": spreadsheets.libreoffice,
    "native": spreadsheets.native,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--only", nargs="+", choices=[*FOR_EACH_GAME, *ONCE], default=[*ONCE, *FOR_EACH_GAME])
parser.add_argument("--games", nargs="+", type=Game, choices=list(Game), default=list(Game))
parser.add_argument("--seed", type=int, default=randbelow(10**6), help="default: a new one")
options = parser.parse_args()

print(f"Seed {options.seed}, Python {platform.python_version()}, {os.cpu_count()} cores")
with TemporaryDirectory() as folder:
    for part in options.only:
        for game in options.games if part in FOR_EACH_GAME else options.games[:1]:
            (FOR_EACH_GAME | ONCE)[part](Path(folder), game, options.seed)
