"""Workbooks saved by earlier releases, in a folder for each format version. They are never changed.

Each is its game's sample after two months, with the record that undoes them.
"""

import shutil
from pathlib import Path

import pytest

from warledger import load
from warledger.schema.start import FORMAT_VERSION
from warledger_rules.house import Game
from workbook.gm import advance, findings, undo

FOLDER = Path(__file__).parent
GOLD = {
    "1/combined.xlsm": ("Elmarch", 11_000, 6_847),
    "1/malaan.xlsx": ("Dunmarrow", 14_000, 7_039.8),
    "1/skm.xlsx": ("Ostrey", 5_000, 8_990),
    "1/princes.xlsm": ("Aubrec", 30, 22.9),
}
"""A realm, its gold at the start, and its gold as saved."""


def test_there_is_one_of_each_game_for_each_format():
    wanted = {f"{version}/{game.lower()}" for version in range(1, FORMAT_VERSION + 1) for game in Game}
    assert {name.partition(".")[0] for name in GOLD} == wanted


@pytest.mark.parametrize("name", GOLD)
def test_a_saved_workbook_opens_whole_plays_on_and_undoes(tmp_path, name):
    war, (realm, at_first, as_saved) = Path(shutil.copy(FOLDER / name, tmp_path)), GOLD[name]

    def gold():
        return load(war).table("Realms").set_index("Realm").at[realm, "Gold"]

    assert [problem for problem in findings(war) if not problem.warning] == []
    assert gold() == pytest.approx(as_saved)
    ledger = load(war).table("Ledger").query("Realm == @realm and Resource == 'Gold'")
    assert ledger["Amount"].sum() == pytest.approx(as_saved - at_first)
    assert str(advance(war).campaign.date) == "June 1203"
    undo(war, 3)
    assert gold() == at_first
