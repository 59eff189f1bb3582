import re
from pathlib import Path

from importing.desk import Desk
from warledger.importing.headers import importable
from warledger_rules.house import Game

PAGE = (Path(__file__).parents[2] / "docs" / "importing.md").read_text(encoding="utf-8")


def test_the_page_gives_each_columns_other_names():
    aliases = {
        (table.sheet, column.header): ", ".join(column.aliases)
        for table in importable(Game.COMBINED)
        for column in table.columns
    }
    listed = re.findall(r"^\| (Roster|Hexes|Forces|Realms) \| (.+) \| (.+) \|$", PAGE, re.MULTILINE)
    assert listed
    assert listed == [(table, header, aliases[table, header]) for table, header, _ in listed]


def test_every_typed_line_of_the_page_is_taken(tmp_path):
    lines = re.findall(r"^\| `(\w+: .+?)` \|", PAGE, re.MULTILINE)
    assert len(lines) == 5
    for line in lines:
        assert f"\n  {line.partition(':')[0]}: " in Desk(tmp_path).take(line)
