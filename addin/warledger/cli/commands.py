"""What each command does. Each imports what it alone needs, as start-up time is most of a small job."""

import json
import sys
from argparse import Namespace
from itertools import count
from pathlib import Path
from secrets import randbelow
from types import ModuleType

from warledger import actions
from warledger.cli.parser import LARGEST_SEED
from warledger.cli.terminal import Progress, say
from warledger.errors import HostError, Problem, WorkbookError
from warledger.hosts.file import open_file
from warledger.moving import copy_for, suffix, this_machine
from warledger.schema.history import UNDO_SHEET
from warledger.workbook.undo import EditedSince
from warledger.workbook.undo.journal import open_journal
from warledger_rules.campaign import Campaign
from warledger_rules.house import Game

DEMO_MONTHS = 3


def demo(options: Namespace) -> int:
    from warledger.template import new_workbook, sample

    folder, target = options.folder, this_machine()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise HostError(f"The folder {folder} cannot be made: {error.strerror}.") from error
    endings = ("" if number == 1 else f"-{number}" for number in count(1))
    ending = next(each for each in endings if not any(folder.glob(f"sample{each}.*")))
    workbook, reports = folder / f"sample{ending}{suffix(target)}", folder / f"reports{ending}"
    new_workbook(workbook, sample(Game.COMBINED), target)
    advance(Namespace(file=workbook, months=DEMO_MONTHS, preview=False))
    status = validate(Namespace(files=[workbook], json=False))
    report(Namespace(file=workbook, out=reports))
    say(
        "",
        f"Open {reports / 'gm.html'} in a browser, and {workbook} in a spreadsheet.",
        "For its formulas and buttons, close the spreadsheet and run: warledger setup",
    )
    return status


def new(options: Namespace) -> None:
    from warledger.template import new_workbook

    path, target = _named_for(options.file, options.target)
    with Progress("Building"):
        new_workbook(path, _world(options), target)
    then = "" if target == "web" else " Its formulas and buttons need the add-in, once: warledger setup"
    say(f"Made {path}, for {target}. Open it at its Start sheet.{then}")


def validate(options: Namespace) -> int:
    status, findings = 0, []
    for path in options.files:
        try:
            with Progress("Checking"), open_file(path) as host:
                problems = actions.validate(host)
        except HostError as error:
            status = 2
            findings.append(_finding(path, Problem("", 0, 0, str(error))))
            say(error, file=sys.stderr)
            continue
        status = max(status, any(not problem.warning for problem in problems))
        findings += [_finding(path, problem) for problem in problems]
        if not options.json:
            say(*problems, f"{path}: {actions.verdict(problems)}")
    if options.json:
        print(json.dumps(findings, indent=2))
    return int(status)


def advance(options: Namespace) -> None:
    lines: list[str] = []
    with Progress("Playing") as progress, open_file(options.file, write=not options.preview) as host:
        if options.preview:
            lines = actions.preview(host, options.months)
        else:
            for month in range(1, options.months + 1):
                progress(month, options.months)
                lines += actions.advance(host).summary
    say(*lines)


def undo(options: Namespace) -> int:
    lines: list[str] = []
    try:
        with Progress("Undoing") as progress, open_file(options.file, write=True) as host:
            if 0 < (kept := len(open_journal(host))) < options.months:
                raise WorkbookError(
                    [Problem(UNDO_SHEET, 0, 0, f"only {kept} can be taken back. Ask for no more.")]
                )
            for month in range(1, options.months + 1):
                progress(month, options.months)
                lines += actions.undo(host, discard_edits=options.discard_edits)
    except EditedSince as edited:
        advice = "Nothing was changed. To undo all the same and lose these edits, add --discard-edits."
        say(*edited.problems, advice, file=sys.stderr)
        return 1
    say(*lines)
    return 0


def report(options: Namespace) -> None:
    from warledger.reports import write_reports

    with Progress("Writing reports") as progress, open_file(options.file) as host:
        written = write_reports(host, options.out, progress)
    say(f"Wrote {len(written)} files to {options.out}. Each player gets the three with their realm's name.")


def bring_in(options: Namespace) -> None:
    from warledger.importing import import_file

    with Progress("Importing"), open_file(options.file, write=True) as host:
        lines = import_file(host, options.source, options.realm)
    say(*lines)


def copy(options: Namespace) -> None:
    path, target = _named_for(options.new, options.target)
    with Progress("Copying"):
        copy_for(options.file, path, target)
    say(f"Made {path}, for {target}. {options.file} is as it was.")


def setup(options: Namespace) -> None:
    for installer in _installers():
        say(*(installer.remove() if options.remove else installer.setup()))


def doctor(options: Namespace) -> int:
    findings = [finding for installer in _installers() for finding in installer.doctor()]
    say(*(f"{'ok     ' if ok else 'PROBLEM'} {text}" for ok, text in findings))
    return 0 if all(ok for ok, _ in findings) else 1


def _installers() -> list[ModuleType]:
    from warledger.hosts.excel import install as excel
    from warledger.hosts.libreoffice import install as libreoffice

    if present := [installer for installer in (excel, libreoffice) if installer.is_present()]:
        return present
    raise HostError(
        "Neither Excel nor LibreOffice is on this machine. Install one, or make a workbook that needs no "
        "add-in: warledger new war --for web"
    )


def _named_for(path: Path, target: str | None) -> tuple[Path, str]:
    """The file's name with its ending, and its spreadsheet. Either follows from the other."""
    ending = path.suffix.lower()
    if ending not in (".xlsx", ".xlsm"):
        target = target or this_machine()
        return path.with_name(path.name + suffix(target)), target
    fitting = [
        each
        for each in ([target] if target else [this_machine(), "windows", "web"])
        if suffix(each) == ending
    ]
    if not fitting:
        raise HostError(f"A workbook for {target} is not a {ending} file. Leave the ending off the name.")
    return path, fitting[0]


def _world(options: Namespace) -> Campaign:
    from warledger.template import empty, sample
    from warledger.worlds import generate

    game = next(game for game in Game if game.lower() == options.game)
    seed = randbelow(LARGEST_SEED) if options.seed is None else options.seed
    if (options.map, options.realms, options.units) == (None, None, None):
        return empty(game, seed) if options.empty else sample(game, seed)
    if options.empty:
        raise HostError("An empty workbook has no realms or units. Leave out --empty, or those two.")
    columns, rows = options.map or (12, 10)
    realms = 4 if options.realms is None else options.realms
    try:
        return generate(
            game, columns, rows, realms, 10 * realms if options.units is None else options.units, seed
        )
    except ValueError as error:
        raise HostError(str(error)) from None


def _finding(path: Path, problem: Problem) -> dict[str, object]:
    return {"file": str(path), "cell": problem.cell, "cause": problem.cause, "warning": problem.warning}
