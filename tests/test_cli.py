"""The command line: its output and its exit status."""

import json
import subprocess
import sys

import pytest

from warledger.cli import run
from warledger.cli.parser import GAMES, parser
from warledger_rules.house import Game
from workbook.gm import Table, editing

COMMANDS = ("demo", "new", "validate", "advance", "undo", "report", "import", "copy", "setup", "doctor")


@pytest.fixture
def war(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["new", "war", "--for", "web", "--seed", "1"]) == 0
    capsys.readouterr()
    return tmp_path / "war.xlsx"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_help_has_an_example_that_parses(command, capsys):
    with pytest.raises(SystemExit):
        run([command, "--help"])
    example = capsys.readouterr().out.split("example: warledger")[1]
    assert parser().parse_args(example.split()).command == command


def test_help_loads_none_of_the_heavy_libraries():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "warledger", "--help"], capture_output=True, text=True
    )
    assert "advance" in shown.stdout
    assert not any(name in shown.stderr for name in ("openpyxl", "pandas", "xlwings", "lxml"))


def test_the_parser_offers_every_game():
    assert tuple(game.lower() for game in Game) == GAMES


def test_a_second_demo_leaves_the_first_alone(tmp_path):
    assert run(["demo", str(tmp_path)]) == 0
    first = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert tmp_path / "reports" / "gm.html" in first
    assert run(["demo", str(tmp_path)]) == 0
    assert {path: path.read_bytes() for path in first} == first
    assert (tmp_path / "reports-2" / "gm.html").exists()


def test_new_never_overwrites(war, capsys):
    saved = war.read_bytes()
    assert run(["new", "war.xlsx", "--empty"]) == 2
    assert "already exists" in capsys.readouterr().err
    assert war.read_bytes() == saved


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("world", [["--empty"], ["--map", "8x6", "--realms", "3", "--units", "20"]])
def test_empty_and_generated_worlds_play(tmp_path, game, world):
    path = str(tmp_path / "war.xlsx")
    assert [run(["new", path, "--game", game, *world]), run(["advance", path]), run(["validate", path])] == [
        0,
        0,
        0,
    ]


def test_preview_writes_nothing(war, capsys):
    before = {path: path.read_bytes() for path in war.parent.iterdir()}
    assert run(["advance", "war.xlsx", "--preview", "--months", "2"]) == 0
    assert "Preview of April 1203" in capsys.readouterr().out
    assert {path: path.read_bytes() for path in war.parent.iterdir()} == before


def test_problems_give_status_1_as_lines_or_json(war, capsys):
    with editing(war) as book:
        Table(book, "Roster").cell("Type", 5).value = "Knigt"
    assert run(["validate", "war.xlsx"]) == run(["advance", "war.xlsx"]) == 1
    shown = capsys.readouterr()
    assert 'Roster!D7: unknown troop type "Knigt". Did you mean "Knight"?' in shown.out
    assert "Roster!D7" in shown.err
    assert run(["validate", "war.xlsx", "missing.xlsx", "--json"]) == 2
    assert [(each["file"], each["cell"]) for each in json.loads(capsys.readouterr().out)] == [
        ("war.xlsx", "Roster!D7"),
        ("missing.xlsx", ""),
    ]


def test_undo_says_how_to_discard_edits(war, capsys):
    run(["advance", "war.xlsx"])
    with editing(war) as book:
        Table(book, "Realms").cell("Gold").value = 1
    assert run(["undo", "war.xlsx"]) == 1
    assert "--discard-edits" in capsys.readouterr().err
    assert run(["undo", "war.xlsx", "--discard-edits"]) == 0


@pytest.mark.parametrize("arguments", ["advance x --months 0", "advance x --months 99999", "new x --map big"])
def test_a_wrong_call_gives_status_2(arguments):
    with pytest.raises(SystemExit) as stop:
        run(arguments.split())
    assert stop.value.code == 2


def test_a_name_cannot_give_the_terminal_commands(war, capsys):
    with editing(war) as book:
        Table(book, "Roster").cell("Type").value = "_x001B_[2JKnight"
    run(["validate", "war.xlsx"])
    assert " [2JKnight" in capsys.readouterr().out


def test_long_work_shows_progress_on_a_terminal_only(war, capsys, monkeypatch):
    run(["advance", "war.xlsx", "--months", "2"])
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run(["advance", "war.xlsx", "--months", "2"])
    assert "Playing 2 of 2" in capsys.readouterr().err
