"""The hexagon map."""

import re
from dataclasses import replace
from itertools import combinations
from math import dist

import lxml.html
import pytest

from reports.campaigns import border_war, texts
from warledger.reports.ground import heraldry
from warledger_rules.campaign import LOST, SUPPLIED
from warledger_rules.hexes import distance


def page(campaign, history, name="Avon.html"):
    return lxml.html.fromstring(texts(campaign, history)[name])


def centres(tree):
    """Where each hex is drawn. Hexes and their ids come in the same order."""
    tiles, ids = tree.xpath("//figure//use"), tree.xpath("//figure//g[@class='ids']/text/text()")
    return {hex: (int(tile.get("x")), int(tile.get("y"))) for hex, tile in zip(ids, tiles, strict=True)}


def hexes_under(tree, points):
    spots = centres(tree)
    return [min(spots, key=lambda hex: dist(spots[hex], point)) for point in points]


def marked(tree, kind):
    places = tree.xpath(f"//figure//g[*[@class='{kind}']]/@transform")
    return sorted(hexes_under(tree, map(numbers, places)))


def numbers(text):
    return [int(each) for each in re.findall(r"-?\d+", text)]


def lines(tree, kind):
    paths = tree.xpath(f"//figure//path[@class='{kind}']/@d")
    return [hexes_under(tree, map(numbers, path.split("L"))) for path in paths]


def legend(tree):
    return {item[0].tail for item in tree.xpath("//ul[@class='legend']/li")}


@pytest.mark.parametrize("even_columns_high", [False, True])
def test_hexes_touch_on_the_map_when_they_do_in_the_rules(even_columns_high):
    campaign, history = border_war()
    rules = replace(campaign.book.rules, even_columns_high=even_columns_high)
    campaign.book = replace(campaign.book, rules=rules)
    spots = centres(page(campaign, history))
    assert len(spots) == 24
    assert (spots["0201"][1] < spots["0101"][1]) == even_columns_high
    for one, other in combinations(spots, 2):
        assert (round(dist(spots[one], spots[other])) == 52) == (distance(one, other, rules) == 1)


def test_a_player_sees_their_own_forces_and_battles_and_the_gm_sees_all():
    mine, gms = page(*border_war()), page(*border_war(), "gm.html")
    assert (marked(mine, "shield"), marked(mine, "battle")) == (["0402"], ["0402"])
    assert (marked(gms, "shield"), marked(gms, "battle")) == (["0402", "0403", "0504"], ["0402", "0504"])
    assert marked(mine, "query") == ["0403"]


def test_a_force_with_nobody_left_is_not_drawn():
    campaign, history = border_war()
    campaign.units["Pikes"].status = LOST
    assert marked(page(campaign, history), "shield") == []


def test_marches_and_trains_run_through_their_hexes_and_a_cut_train_is_crossed():
    campaign, history = border_war()
    tree = page(campaign, history)
    assert lines(tree, "march") == [["0302", "0402"]]
    assert lines(tree, "train broken") == [["0202", "0302", "0402"]]
    assert len(marked(tree, "cut")) == 2
    campaign.forces["Vanguard"].supply = SUPPLIED
    tree = page(campaign, history)
    assert lines(tree, "train") == [["0202", "0302", "0402"]]
    assert marked(tree, "cut") == []


def test_the_legend_explains_just_what_is_drawn():
    assert legend(page(*border_war(), "Corve.html")) == {
        "Avon",
        "Brill",
        "Corve",
        "Plains",
        "Force",
        "Battle",
    }
    assert legend(page(*border_war())) >= {
        "March",
        "Supply train, cut",
        "Scouted last month",
        "Scouted earlier",
    }


def test_every_realm_has_a_mark_of_its_own_though_colours_repeat():
    names = ["Avon", "Brill", "Bay", "Corve", "Cold", "7", *(f"Realm {number}" for number in range(20))]
    marks = {name: banner.mark for name, banner in heraldry(tuple(names)).items()}
    assert [marks[name] for name in ("Avon", "Bay", "Brill")] == ["A", "Ba", "Br"]
    assert len(set(marks.values())) == len(names)


def test_a_players_page_does_not_grow_with_a_large_world():
    large, larger = (texts(*border_war(size, size))["Avon.html"] for size in (40, 90))
    assert large == larger
    shown = centres(lxml.html.fromstring(large))
    assert "0802" in shown
    assert "0902" not in shown


def test_the_gms_large_map_has_every_hex_on_sheets_that_can_be_read():
    campaign, history = border_war(50, 30)
    tree = page(campaign, history, "gm.html")
    assert set(centres(tree)) == set(campaign.hexes)
    assert [len(figure.xpath(".//use")) for figure in tree.xpath("//figure")] == [
        17 * 15,
        17 * 15,
        16 * 15,
    ] * 2
