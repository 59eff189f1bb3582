import doctest
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import warledger
from importing.desk import saved, two_realms
from warledger.cli import run
from warledger.errors import HostError, WorkbookError
from warledger.template import new_workbook, sample
from warledger_rules.house import Game

PAGE = Path(__file__).parents[1] / "docs" / "scripting.md"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "war.xlsx").write_bytes(saved(two_realms, Game.COMBINED))
    return tmp_path / "war.xlsx"


def retype(path, old, new):
    book = openpyxl.load_workbook(path)
    next(cell for row in book["Roster"] for cell in row if cell.value == old).value = new
    book.save(path)


def test_the_examples_of_the_page_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(["new", "war.xlsx", "--for", "web", "--seed", "1"]) == 0
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert failed == 0 < tried


def test_importing_the_package_loads_nothing_else():
    code = "import sys, warledger; sys.exit(bool({'pandas', 'warledger.api'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_frame_holds_what_the_month_reads_and_the_gms_own_columns(path, tmp_path):
    (tmp_path / "mottoes.csv").write_text("Unit,Men,Motto\nBows,100,Aim")
    assert run(["import", str(path), str(tmp_path / "mottoes.csv")]) == 0
    retype(path, 100, "1,200 men")
    war = warledger.load(path)
    roster = war.table("roster").set_index("Unit")
    assert roster["Men"].tolist() == [1200, 100, 100, 100, 100]
    assert roster.loc["Bows", "Pay"] == 100 * 2
    assert roster.loc["Bows", "Motto"] == "Aim"
    assert roster["Price"].isna().all()
    assert war.table("Forces")["Hex"].tolist() == ["0303", "0202", "0503"]


@pytest.mark.parametrize("game", Game)
def test_every_table_of_every_game_is_a_frame_before_and_after_a_month(tmp_path, game):
    new_workbook(tmp_path / "war.xlsx", sample(game), "libreoffice")
    war = warledger.load(tmp_path / "war.xlsx")
    headers = {name: list(war.table(name).columns) for name in war.tables}
    assert war.table("Standings").empty
    war.advance()
    assert {name: list(war.table(name).columns) for name in war.tables} == headers
    assert set(war.table("Standings")["Realm"]) == set(sample(game).realms)


def test_months_reach_the_file_only_when_saved_and_can_be_undone(path):
    before, war = path.read_bytes(), warledger.load(path)
    war.save()
    war.advance()
    assert path.read_bytes() == before
    assert war.table("Realms")["Gold"].tolist() == [5000 - 400 * 2, 5000 - 100 * 2]
    war.save()
    war.advance()
    war.save()
    assert warledger.load(path).date == "May 1203"
    assert run(["undo", str(path)]) == 0
    assert warledger.load(path).date == "April 1203"


def test_saving_never_overwrites_what_was_typed_meanwhile(path):
    war = warledger.load(path)
    war.advance()
    retype(path, 100, 99)
    typed = path.read_bytes()
    with pytest.raises(HostError, match="changed"):
        war.save()
    assert path.read_bytes() == typed


def test_mistakes_are_named(path):
    war = warledger.load(path)
    with pytest.raises(ValueError, match='Did you mean "Roster"'):
        war.table("Rooster")
    with pytest.raises(ValueError, match="months must be from 1"):
        war.advance(0)
    retype(path, "Light Infantry", "Knigt")
    with pytest.raises(WorkbookError, match='unknown troop type "Knigt"'):
        warledger.load(path)
