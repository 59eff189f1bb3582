"""The commands, their options and their help."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from warledger.limits import MOST_MONTHS
from warledger.moving.targets import TARGETS

GAMES = ("combined", "malaan", "skm", "princes")
LARGEST_SEED = 10**12


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="warledger",
        description="Keeps the books for wars between realms.",
        epilog="example: warledger demo. For more on one command: warledger advance --help",
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, does: str, example: str, file: str = "") -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        sub.epilog = f"example: warledger {name} {example}".strip()
        if file:
            sub.add_argument("file", type=Path, metavar="FILE", help=file)
        return sub

    workbook = "the campaign's workbook"
    months = _whole_number(1, MOST_MONTHS)

    demo = command("demo", "build the sample, play three months and write the reports", "my-demo")
    demo.add_argument("folder", nargs="?", type=Path, default=Path("warledger-demo"), metavar="DIR")

    new = command("new", "make a campaign workbook", "war --game skm --empty", "the workbook to make")
    new.add_argument("--game", type=str.lower, choices=GAMES, default=GAMES[0], help="default: %(default)s")
    _add_target(new, "default: this machine's")
    new.add_argument("--seed", type=_whole_number(0, LARGEST_SEED), metavar="N", help="default: a random one")
    world = new.add_mutually_exclusive_group()
    world.add_argument(
        "--empty", action="store_true", help="no realms, map or troops, in place of the sample"
    )
    world.add_argument("--map", type=_map_size, metavar="COLSxROWS", help="generate a world of this size")
    new.add_argument("--realms", type=int, metavar="N", help="realms in a generated world")
    new.add_argument("--units", type=int, metavar="N", help="units in a generated world")

    validate = command("validate", "list every problem, by cell", "war.xlsx")
    validate.add_argument("files", nargs="+", type=Path, metavar="FILE")
    validate.add_argument("--json", action="store_true", help="for scripts: a list with one object a finding")

    advance = command("advance", "play the month in a closed workbook", "war.xlsx --preview", workbook)
    advance.add_argument("--months", type=months, default=1, metavar="N", help="default: 1")
    advance.add_argument("--preview", action="store_true", help="give the forecast, and change nothing")

    undo = command("undo", "take months back", "war.xlsx --months 2", workbook)
    undo.add_argument("--months", type=months, default=1, metavar="N", help="default: 1")
    undo.add_argument(
        "--discard-edits", action="store_true", help="even where you have typed over them since"
    )

    report = command("report", "write each player's secret report", "war.xlsx --out reports", workbook)
    report.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for them")

    bring = command("import", "read orders, a roster or a map", "war.xlsx Aldmark-orders.txt", workbook)
    bring.add_argument("source", type=Path, metavar="SOURCE", help="a .txt, .csv or .xlsx file")
    bring.add_argument("--realm", metavar="NAME", help="whose orders these are; it may then hold no others")

    copy = command("copy", "copy a campaign for another spreadsheet", "war.xlsm war --for web", workbook)
    copy.add_argument("new", type=Path, metavar="NEW", help="the copy to make")
    _add_target(copy, "default: this machine's")

    setup = command("setup", "install the formulas and buttons in Excel or LibreOffice", "")
    setup.add_argument("--remove", action="store_true", help="take them out again")
    command("doctor", "say what is wrong with the installation, and the cure", "")
    return top


def _add_target(command: argparse.ArgumentParser, help: str) -> None:
    command.add_argument("--for", dest="target", type=str.lower, choices=TARGETS, help=help)


def _whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch("[0-9]{1,20}", text) and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"type a whole number from {low} to {high:,}")
        return int(text)

    return read


def _map_size(text: str) -> tuple[int, int]:
    if match := re.fullmatch("([0-9]{1,9})[xX\u00d7]([0-9]{1,9})", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError("type columns by rows, such as 20x15")
