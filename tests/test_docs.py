"""The docs say what the code does, and their links lead somewhere."""

import re
import runpy
from pathlib import Path

import pytest

from warledger_rules.house import SETTINGS, Game

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
refreshed = runpy.run_path(ROOT / "docs" / "refresh.py")["refreshed"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_current_and_its_links_work(page):
    text = page.read_text(encoding="utf-8")
    assert text == refreshed(page), "run: python docs/refresh.py"
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_each_house_rule_is_explained_on_a_games_page():
    pages = "".join((ROOT / "docs" / "games" / f"{game.lower()}.md").read_text("utf-8") for game in Game)
    explained = set(re.findall(r"\]\[([a-z_]+)\]", pages))
    assert set(SETTINGS) - explained == {"even_columns_high"}  # campaign.md has that one
