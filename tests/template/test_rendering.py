"""What LibreOffice makes of the conditional formats, after a month and with no extension installed."""

import re
import subprocess
from dataclasses import replace
from itertools import pairwise

import pytest
from lxml import html

from programs import require
from warledger import actions
from warledger.hosts.file import open_file
from warledger.schema.declaration import KEPT, LIVE, REQUIRED
from warledger.template import new_workbook, sample
from warledger.template.style import HIGHLIGHT, LOOKS
from warledger.views.palette import BANNERS, INK, UNCLAIMED, WATER
from warledger_rules.house import Game


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    """Each sheet's rows, as pairs of shown text and fill."""
    soffice, folder = require("soffice"), tmp_path_factory.mktemp("rendered")
    campaign = sample(Game.COMBINED)
    campaign.units["Millrace Levy"] = replace(campaign.units["Millrace Levy"], status="Lost", men=0)
    campaign.book = replace(campaign.book, rules=replace(campaign.book.rules, tax_per_family=3))
    new_workbook(folder / "war.xlsx", campaign, "libreoffice")
    with open_file(folder / "war.xlsx", write=True) as host:
        actions.advance(host)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(
        [soffice, profile, "--headless", "--convert-to", "html", "war.xlsx"], cwd=folder, check=True
    )
    page = html.parse(folder / "war.html")
    return {
        title.text: [
            [(" ".join(cell.itertext()), cell.get("bgcolor")) for cell in row.iter("td")]
            for row in table.iter("tr")
        ]
        for title, table in zip(page.iterfind(".//h1/em"), page.iter("table"), strict=True)
    }


def row_of(rows, name):
    row = next(row for row in rows if row[0][0] == name)
    return {header: cell for (header, _), cell in zip(rows[0], row, strict=False) if header}


def halves(rows, hex):
    """The fills of a hex's two cells."""
    for row, below in pairwise(rows):
        for (text, upper), (_, lower) in zip(row, below, strict=True):
            if text.startswith(hex):
                return upper, lower
    return None


def test_no_cell_shows_an_error(sheets):
    shown = [text for rows in sheets.values() for row in rows for text, _ in row]
    assert len(shown) > 3000
    assert [text for text in shown if re.match(r"#[A-Z#]|Err:", text)] == []


def test_a_hex_has_its_owners_colour_and_a_force_its_realms(sheets):
    elmarch, karsk, vessany = BANNERS[:3]
    assert halves(sheets["Map"], "0203") == (elmarch.fill, elmarch.fill)
    assert halves(sheets["Map"], "0905") == (karsk.fill, vessany.line)
    assert halves(sheets["Map"], "0604") == (elmarch.fill, INK)
    assert halves(sheets["Map"], "0101") == (UNCLAIMED, UNCLAIMED)
    assert halves(sheets["Map"], "0109") == (WATER, WATER)


def test_a_row_that_the_month_adds_keeps_inputs_apart_from_the_rest(sheets):
    added = row_of(sheets["Roster"], "The Cinder Dogs")
    assert [added[header][1] for header in ("Men", "Pay", "Wounded")] == [
        LOOKS[role].fill for role in (REQUIRED, LIVE, KEPT)
    ]


def test_a_lost_unit_is_grey(sheets):
    assert {fill for _, fill in row_of(sheets["Roster"], "Millrace Levy").values() if fill} == {
        LOOKS[KEPT].fill
    }


def test_only_a_changed_house_rule_is_marked(sheets):
    assert [row[0][0] for row in sheets["Rules"] if row[1][1] == HIGHLIGHT] == ["Tax per family"]


def test_a_negative_house_rule_shows_its_minus(sheets):
    assert row_of(sheets["Rules"], "Recruit level")["Value"][0] == "-0.9"
