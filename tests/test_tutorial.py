import re
import shlex
import shutil
from pathlib import Path

import warledger
from warledger.cli import run

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "tutorial.md").read_text(encoding="utf-8")


def steps():
    """Each command of the page, with what the page shows of its output."""
    for block in re.findall(r"```console\n(.*?)```", PAGE, re.DOTALL):
        for step in block.split("$ warledger ")[1:]:
            command, _, shown = step.partition("\n")
            yield shlex.split(command), shown


def test_the_tutorial_goes_as_its_page_says(tmp_path, monkeypatch, capsys):
    shutil.copytree(DOCS / "tutorial", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    for arguments, shown in steps():
        status = run(arguments)
        printed = "".join(capsys.readouterr())
        assert status == ("Nothing was changed." in shown), printed
        assert not shown or re.fullmatch("(.*\n)*".join(map(re.escape, shown.split("...\n"))), printed), (
            printed
        )
        assert "warning" not in printed

    war = warledger.load("valleys.xlsx")
    assert war.date == "May 1203"
    assert set(war.table("Standings")["Month"]) == {"March 1203", "April 1203"}
    assert war.table("Battles")["Hex"][0] == "0403"
    assert war.table("Roster").set_index("Unit").loc["Rose Knights", "Captain"] == "Sir Emmet"
    for realm in ("Ashby", "Corvale", "Dunmere"):
        assert "Month: April 1203" in Path("april", f"{realm}-orders.txt").read_text(encoding="utf-8")


def test_the_files_and_pictures_that_the_page_links_to_exist():
    links = re.findall(r"\]\(([^)#]+)\)", PAGE)
    assert links
    assert [link for link in links if not (DOCS / link).exists()] == []
