"""What the reports say."""

import os
import subprocess
import sys

import lxml.html
import pytest

from reports.campaigns import border_war, played, texts
from warledger import actions
from warledger.hosts import SheetEdit
from warledger.hosts.file import open_file
from warledger.reports import report_files, write_reports
from warledger.template import empty, new_workbook, sample
from warledger_rules.campaign import LOST, Unit
from warledger_rules.events import Events
from warledger_rules.house import MAPS, Game


def section(anchor, campaign, history, name="Avon.html"):
    return lxml.html.fromstring(texts(campaign, history)[name]).get_element_by_id(anchor)


def rows(element):
    return [[cell.text_content() for cell in row] for row in element.iter("tr")]


def test_the_ledger_is_last_months_with_the_change_in_each_resource():
    assert rows(section("ledger", *border_war())) == [
        ["Item", "Gold", "Men"],
        ["Tax", "400", ""],
        ["Wages", "\u2212240", ""],
        ["Killed", "", "\u221215"],
        ["Change", "160", "\u221215"],
    ]


def test_units_show_the_columns_that_say_something_and_leave_out_the_lost():
    campaign, history = border_war()
    campaign.units["Ghosts"] = Unit("Ghosts", "Avon", "Vanguard", "Knight", 0, status=LOST)
    campaign.units["Bows"] = Unit("Bows", "Avon", "Vanguard", "Archer", 1, demoralised=True, hungry_months=2)
    assert rows(section("units", campaign, history)) == [
        ["Unit", "Force", "Type", "Men", "Level", "Notes"],
        ["Bows", "Vanguard", "Archer", "1", "0", "Demoralised; Hungry months: 2"],
        ["Pikes", "Vanguard", "Light Infantry", "120", "0", "Wounded: 14"],
    ]
    assert rows(section("forces", campaign, history))[1][:3] == ["Vanguard", "121", "0402"]


def test_the_latest_scouting_of_each_hex_is_kept_with_its_date():
    assert [item.text_content() for item in section("scouting", *border_war()).iter("li")] == [
        "0301 Ninety archers. May 1203 · Turn 1",
        "0303 Nobody at the ford. March 1203 · Turn 2",
    ]


def test_a_battle_opens_with_its_result_and_lists_each_side():
    battle = section("battles", *border_war())
    assert [" ".join(part.text_content().split()) for part in battle[1:]] == [
        "Battle at 0402 · Turn 2",
        "Avon holds the field.",
        *("Strength of Avon", "Pikes 149 men 149"),
        *("Strength of Brill", "Gate Watch 60 men 60"),
    ]


def test_the_news_is_last_months():
    news = section("news-of-may-1203", *border_war()).text_content()
    assert "A large force is near." in news
    assert "Dust long settled." not in news


@pytest.mark.parametrize("file", ["Avon.html", "Avon.md"])
@pytest.mark.parametrize(
    "fact",
    ["1,234.5", "Gate Watch", "Avon holds the field.", "New Bows", "Ninety archers.", "Wages"],
)
def test_the_page_and_the_markdown_both_tell_what_the_realm_knows(file, fact):
    assert fact in texts(*border_war())[file]


def test_the_page_ends_with_the_order_form():
    files = texts(*border_war())
    assert (
        lxml.html.fromstring(files["Avon.html"]).xpath("//section[last()]/pre")[0].text
        == files["Avon-orders.txt"]
    )
    assert "Force: Vanguard" in files["Avon-orders.txt"]


def test_a_line_that_the_gm_adds_to_the_chronicle_reaches_its_realm_in_any_case():
    campaign, history = border_war()
    history.chronicle[-1].realm = "AVON"
    assert "The duke is a traitor." in texts(campaign, history)["Avon.md"]


def test_history_rows_that_the_gm_left_half_filled_do_no_harm(tmp_path):
    new_workbook(tmp_path / "war.xlsx", border_war()[0], "libreoffice")
    typed = {
        "Chronicle": [{"Realm": "Avon", "Event": "A comet is seen."}, {"Realm": "Avon", "Topic": "Scouted"}],
        "Ledger": [{"Realm": "Avon", "Item": "A gift"}],
        "Battles": [{"Realm": "Avon", "Detail": "A duel"}, {"Realm": "Avon", "Turn": 1, "Hex": "Nowhere"}],
    }
    with open_file(tmp_path / "war.xlsx") as host:
        for sheet, lines in typed.items():
            top = host.tables(sheet)[0].area.top
            headers = host.read(sheet)[top - 1]
            cells = {
                (row, headers.index(header) + 1): value
                for row, line in enumerate(lines, top + 1)
                for header, value in (line | {"Month": "May 1203"}).items()
            }
            host.write([SheetEdit(sheet, cells=cells)])
        write_reports(host, tmp_path / "out")
    report = (tmp_path / "out" / "Avon.md").read_text(encoding="utf-8")
    assert all(words in report for words in ("A comet is seen.", "A gift", "A duel"))
    assert "None" not in report
    assert "****" not in report


@pytest.mark.parametrize("game", Game)
def test_a_campaign_before_its_first_month_has_no_past(game):
    campaign = sample(game)
    page = lxml.html.fromstring(texts(campaign, Events())[f"{min(campaign.realms)}.html"])
    headings = set(page.xpath("//h2/text()"))
    assert {"Units", "Order form"} <= headings
    assert not headings & {"Ledger", "Battles", "Scouting"}
    assert ("Map" in headings) == (game in MAPS)


@pytest.mark.parametrize("game", Game)
def test_an_empty_campaign_has_only_the_gms_page(game):
    assert list(report_files(empty(game), Events())) == ["gm.html"]


def test_files_are_the_same_on_every_run():
    script = (
        "import hashlib; from reports.campaigns import Game, played, texts;"
        "print(hashlib.sha256(repr(texts(*played(Game.COMBINED, 1, 2, 40, 30))).encode()).hexdigest())"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    runs = {
        subprocess.check_output([sys.executable, "-c", script], env=environment | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(runs) == 1


@pytest.mark.parametrize("game", Game)
def test_a_workbook_gives_the_reports_of_the_campaign_that_it_holds(game, tmp_path):
    new_workbook(tmp_path / "war.xlsx", played(game, months=0)[0], "libreoffice")
    steps = []
    with open_file(tmp_path / "war.xlsx", write=True) as host:
        for _ in range(3):
            actions.advance(host)
    with open_file(tmp_path / "war.xlsx") as host:
        paths = write_reports(host, tmp_path / "new" / "out", lambda *step: steps.append(step))
    assert {path.name: path.read_bytes() for path in paths} == report_files(*played(game))
    assert steps == [(1, 4), (2, 4), (3, 4), (4, 4)]
