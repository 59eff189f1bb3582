from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from warledger.hosts import SheetEdit
from warledger.hosts.file import FileHost
from warledger.template import empty, workbook_bytes
from warledger.views.charts import chart_edit
from warledger.views.map import map_cells, map_edit
from warledger.views.palette import BANNERS, INK, banners
from warledger_rules.campaign import CUT, PATROL, RESERVE, Force, Hex, Realm, Unit
from warledger_rules.dates import Date
from warledger_rules.events import Standing
from warledger_rules.hexes import around, hex_id
from warledger_rules.house import Game

MARCH = Date(1203, 3)


@cache
def blank_workbook():
    return workbook_bytes(empty(Game.SKM), "libreoffice")


def blank():
    return FileHost("blank.xlsx", blank_workbook())


def world(ids, realms=("Ash", "Birch"), even_columns_high=False):
    campaign = empty(Game.SKM)
    rules = replace(campaign.book.rules, even_columns_high=even_columns_high)
    return replace(
        campaign,
        book=replace(campaign.book, rules=rules),
        realms={name: Realm(name) for name in realms},
        hexes={name: Hex(name, "Plains") for name in ids},
    )


def grid(columns, rows, digits=2):
    return [hex_id(column, row, digits) for column in range(1, columns + 1) for row in range(1, rows + 1)]


def camp(campaign, realm, hex, men, status="Army", **state):
    name = f"Force {len(campaign.forces)}"
    campaign.forces[name] = Force(name, realm, hex, **state)
    campaign.units[name] = Unit(name, realm, name, "Archer", men, status=status)


def tops(campaign):
    """Where each hex's upper cell is."""
    texts = {spot: str(text).split()[0] for spot, text in map_cells(campaign).items()}
    return {text: spot for spot, text in texts.items() if text in campaign.hexes}


def shown(campaign, hex):
    cells, (row, column) = map_cells(campaign), tops(campaign)[hex]
    return f"{cells[row, column]}\n{cells[row + 1, column]}".splitlines()


def filled(host, sheet):
    rows = enumerate(host.read(sheet), 1)
    return {(row, at): cell for row, cells in rows for at, cell in enumerate(cells, 1) if cell is not None}


def drawn(*campaigns):
    host = blank()
    for campaign in campaigns:
        host.write([map_edit(host, campaign)])
    return filled(host, "Map")


def charted(*histories):
    host = blank()
    for standings in histories:
        host.write([chart_edit(host, standings)])
    return host


def history(months, realms):
    return [
        Standing(MARCH.plus(month), realm, 100 * at + month, 10 * at, 0)
        for month in range(months)
        for at, realm in enumerate(realms, 1)
    ]


def figures(host):
    """The realms' names, and the rows of figures below them."""
    rows = [[cell for cell in cells if cell is not None] for cells in host.read("Charts")]
    header = next(at for at, row in enumerate(rows) if row[:1] == ["Month"])
    return rows[header - 1], [row for row in rows[header + 1 :] if row]


places = st.sets(st.builds(hex_id, st.integers(0, 7), st.integers(0, 7)), max_size=30)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(places, st.booleans())
def test_hexes_touch_on_the_sheet_just_when_they_are_neighbours(ids, even_columns_high):
    spots = tops(world(ids, even_columns_high=even_columns_high))
    assert set(spots) == ids
    for hex, (row, column) in spots.items():
        touching = {o for o, (r, c) in spots.items() if (abs(r - row), abs(c - column)) in ((2, 0), (1, 1))}
        assert touching == set(around(hex, even_columns_high)) & ids


@settings(derandomize=True, max_examples=10, deadline=None)
@given(places, places)
def test_a_map_leaves_nothing_of_the_one_before(before, after):
    assert drawn(world(before, [f"Realm {n}" for n in range(20)]), world(after)) == drawn(world(after))


def test_a_hex_shows_its_terrain_name_owner_battle_and_cut_force():
    campaign = world(["0304"])
    campaign.hexes["0304"] = Hex("0304", "Forest", "Birch", label="Holt", stronghold=50, battles=1)
    camp(campaign, "Ash", "0304", 1000, supply=CUT)
    camp(campaign, "Ash", "0304", 200)
    assert shown(campaign, "0304") == ["0304 ♣ Forest", "♜ Holt", "■ ⚔ ✂", "⚑● ASH 1,200"]


@pytest.mark.parametrize("status", [RESERVE, PATROL])
def test_reserves_and_patrols_are_not_on_the_map(status):
    campaign = world(["0101"])
    camp(campaign, "Ash", "0101", 100, status, supply=CUT)
    assert shown(campaign, "0101") == ["0101 Plains", "·"]


def test_realms_that_share_a_hex_and_their_first_letters_are_told_apart():
    campaign = world(["0101"], ["Marl", "Marsh"])
    for realm in campaign.realms:
        camp(campaign, realm, "0101", 10)
    assert shown(campaign, "0101")[-1] == "⚑ MAR MAR2"


def test_an_owner_is_named_once_the_marks_repeat():
    campaign = world(["0101"], "ABCDEFGHI")
    campaign.hexes["0101"].owner = "I"
    assert shown(campaign, "0101")[1] == "● I"


def test_a_note_beyond_the_drawing_is_left_alone():
    host = blank()
    host.write([map_edit(host, world(grid(2, 2)))])
    host.write([SheetEdit("Map", cells={(30, 4): "Here be dragons"})])
    host.write([map_edit(host, world(grid(3, 3)))])
    assert filled(host, "Map")[30, 4] == "Here be dragons"


def test_a_map_of_a_hundred_by_a_hundred_is_drawn_whole():
    assert len(tops(world(grid(100, 100, 3)))) == 10_000


def test_a_larger_map_shows_the_part_around_the_forces_and_says_so():
    campaign = world(grid(300, 120, 3))
    camp(campaign, "Ash", "200110", 10)
    drawn_ids = sorted(tops(campaign))
    assert (drawn_ids[0], drawn_ids[-1]) == ("150021", "249120")
    assert "10,000 of the 36,000 hexes" in map_cells(campaign)[1, 3]


def test_hexes_far_apart_do_not_leave_the_map_empty():
    assert len(tops(world(["001001", "500900", "999001"]))) == 1


def test_each_realms_gold_and_men_are_listed_by_month_whatever_their_order():
    standings = history(2, ["Ash", "Birch"])
    Random(1).shuffle(standings)
    assert figures(charted(standings)) == (
        ["● Ash", "■ Birch"],
        [["March 1203", 1, 100, 10, 200, 20], ["April 1203", 2, 101, 10, 201, 20]],
    )


def test_a_new_realm_joins_the_charts_from_its_first_month():
    standings = history(2, ["Ash"])
    names, rows = figures(charted(standings, [*standings, Standing(MARCH.plus(1), "Birch", 7, 8, 0)]))
    assert (names, rows[0][2:], rows[1][2:]) == (["● Ash", "■ Birch"], [100, 10], [101, 10, 7, 8])


def test_undoing_every_month_leaves_the_charts_as_new():
    assert filled(charted(history(130, "ABCDEFGHIJKLMNOPQ"), []), "Charts") == filled(blank(), "Charts")


def test_a_long_campaign_is_thinned_out_and_keeps_its_latest_month():
    _, rows = figures(charted(history(241, ["Ash"])))
    assert [row[1] for row in rows] == list(range(1, 242, 3))


def test_of_too_many_realms_the_charts_show_those_with_the_most_men():
    names, _ = figures(charted(history(1, "ABCDEFGHIJKLMNOPQR")))
    assert "".join(name[-1] for name in names) == "CDEFGHIJKLMNOPQR"


def test_banners_depend_only_on_the_set_of_names():
    assert banners(["Birch", "Ash", "Birch"]) == {"Ash": BANNERS[0], "Birch": BANNERS[1]}


def luminance(colour):
    channels = [value / 255 for value in bytes.fromhex(colour[1:])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.05 + sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("banner", BANNERS)
def test_lettering_has_the_contrast_that_wcag_asks_for(banner):
    assert luminance(banner.fill) / luminance(INK) >= 4.5
    assert luminance("#FFFFFF") / luminance(banner.line) >= 4.5
