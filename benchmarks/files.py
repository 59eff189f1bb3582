"""The command line on closed files, each command as a whole process."""

from pathlib import Path

from benchmarks.campaigns import LARGE, TEN_TIMES, USUAL, Size, build
from benchmarks.measuring import Cost, alone, best, faster, python, within
from warledger.hosts.file import open_file
from warledger.importing.form import order_form
from warledger.workbook.reading import read_workbook
from warledger_rules.house import Game

WARLEDGER = ("-m", "warledger")
ADVANCE, VALIDATE = (*WARLEDGER, "advance", "FILE"), (*WARLEDGER, "validate", "FILE")
OPENPYXL = ("-c", "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1]).save(sys.argv[1])", "FILE")
PANDAS = (
    "-c",
    "import sys, pandas; pandas.read_excel(sys.argv[1], sheet_name=None, engine=sys.argv[2])",
    "FILE",
)
MOST_MEGABYTES = 1024


def peers(folder: Path, game: Game, seed: int) -> None:
    ours, peer = best(5, build(folder, game, USUAL, seed), ADVANCE, OPENPYXL)
    faster(f"{game}: advance, usual / openpyxl load and save", ours.seconds, peer.seconds, 1)
    commands = (ADVANCE, OPENPYXL, VALIDATE, (*PANDAS, "openpyxl"), (*PANDAS, "calamine"))
    ours, peer, check, read, quick_read = best(3, build(folder, game, LARGE, seed), *commands)
    faster(f"{game}: advance, large / openpyxl load and save", ours.seconds, peer.seconds, 2)
    within(f"{game}: advance, large / the same, memory", ours.megabytes, peer.megabytes, 1, "MiB")
    faster(f"{game}: validate, large / pandas.read_excel", check.seconds, read.seconds, 2)
    alone(f"{game}: pandas.read_excel with calamine, large", quick_read.seconds)


def age(folder: Path, game: Game, seed: int) -> None:
    young = build(folder, game, USUAL._replace(history=0), seed)
    old = young.with_stem(f"{game}-old")
    old.write_bytes(young.read_bytes())
    python(*WARLEDGER, "advance", old, "--months", 119)
    (late,), (early,) = best(5, old, ADVANCE), best(5, young, ADVANCE)
    within(f"{game}: month 120 / month 1", late.seconds, early.seconds, 2)


def scale(folder: Path, game: Game, seed: int) -> None:
    large, huge = (_every_command(folder, game, size, seed) for size in (LARGE, TEN_TIMES))
    for name, cost in huge.items():
        within(f"{game}: {name}, ten times large / large", cost.seconds, large[name].seconds, 12)
        most = min(10, MOST_MEGABYTES / large[name].megabytes)
        within(
            f"{game}: {name}, the same, memory", cost.megabytes, large[name].megabytes, round(most, 1), "MiB"
        )


def others(folder: Path, game: Game, seed: int) -> None:
    for name, cost in _every_command(folder, game, USUAL, seed).items():
        alone(f"{game}: {name}, usual", cost.seconds)


def start_up(folder: Path, game: Game, seed: int) -> None:
    ours, peer = best(
        9, Path(build(folder, game, USUAL, seed)), (*WARLEDGER, "--help"), ("-c", "import openpyxl")
    )
    faster("--help / import openpyxl", ours.seconds, peer.seconds, 1)


def _every_command(folder: Path, game: Game, size: Size, seed: int) -> dict[str, Cost]:
    workbook, form = build(folder, game, size, seed), folder / "orders.txt"
    with open_file(workbook) as host:
        campaign = read_workbook(host).campaign
    form.write_text(order_form(campaign, min(campaign.realms)), encoding="utf-8")
    world = ("--map", f"{size.columns}x{size.rows}", "--realms", size.realms, "--units", size.units)
    commands = {
        "new": (*WARLEDGER, "new", "OUT", "--game", game, "--seed", seed, *world),
        "validate": VALIDATE,
        "advance": ADVANCE,
        "undo": (*WARLEDGER, "undo", "FILE"),
        "report": (*WARLEDGER, "report", "FILE", "--out", "OUT"),
        "import": (*WARLEDGER, "import", "FILE", form),
        "copy": (*WARLEDGER, "copy", "FILE", "OUT", "--for", "web"),
    }
    return dict(zip(commands, best(1, workbook, *commands.values()), strict=True))
