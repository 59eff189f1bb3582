from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from warledger.hosts.file import FileHost
from warledger.template import workbook_bytes
from warledger.workbook.reading import read_workbook
from warledger.worlds import generate
from warledger_rules import month
from warledger_rules.events import Topic
from warledger_rules.hexes import around
from warledger_rules.house import MAPS, Game


def in_one_piece(hexes):
    reached = [min(hexes)]
    for hex in reached:
        reached += [other for other in around(hex, False) if other in hexes and other not in reached]
    return len(reached) == len(hexes)


@pytest.mark.parametrize("game", Game)
def test_a_seed_always_gives_the_same_world_and_another_seed_another(game):
    assert generate(game, 9, 7, 3, 30, 1) == generate(game, 9, 7, 3, 30, 1)
    assert generate(game, 9, 7, 3, 30, 1).units != generate(game, 9, 7, 3, 30, 2).units


@settings(max_examples=60)
@given(st.sampled_from(sorted(MAPS)), st.integers(1, 16), st.integers(1, 16), st.data())
def test_a_world_of_any_size_has_what_was_asked_for_and_can_be_played(game, columns, rows, data):
    realms, units = data.draw(st.integers(1, min(12, columns * rows))), data.draw(st.integers(0, 80))
    world = generate(game, columns, rows, realms, units, data.draw(st.integers(0, 999)))
    assert (len(world.hexes), len(world.realms), len(world.units)) == (columns * rows, realms, units)
    for realm in world.realms.values():
        assert in_one_piece({hex.name for hex in world.hexes.values() if hex.owner == realm.name})
        assert bool(realm.enemies) == (realms > 1)
        assert not {*realm.enemies} & {*realm.allies}
    assert all(world.hexes[force.hex].owner == force.realm for force in world.forces.values())
    assert Topic.UNPAID not in {entry.topic for entry in month.advance(world)[1].chronicle}


@pytest.mark.parametrize(("game", "columns"), [*((game, 12) for game in Game), (Game.COMBINED, 101)])
def test_a_world_is_a_workbook_without_problems(game, columns):
    world = generate(game, columns, 5, 5, 60, 3)
    workbook = read_workbook(FileHost("world.xlsx", workbook_bytes(world, "libreoffice")))
    assert workbook.problems == []
    assert (workbook.campaign.units, workbook.campaign.hexes) == (world.units, world.hexes)


@pytest.mark.parametrize("game", sorted(MAPS))
def test_wars_begin_at_once_and_go_on_for_two_years_without_bankrupting_anyone(game):
    world, battles, topics = generate(game, 20, 15, 6, 150, 1), [], set()
    assert 4 <= len(world.units) / len(world.forces) <= 6
    for _ in range(24):
        world, events = month.advance(world)
        battles.append(bool(events.battles))
        topics |= {entry.topic for entry in events.chronicle}
    assert battles[0]
    assert all(any(battles[start : start + 6]) for start in range(0, 24, 6))
    assert Topic.UNPAID not in topics
    assert min(realm.gold for realm in world.realms.values()) > 0


def test_terrain_lies_in_regions_and_some_realms_are_allies():
    world = generate(Game.SKM, 40, 30, 30, 0, 1)
    hexes = world.hexes
    pairs = [
        (hex, hexes[name]) for hex in hexes.values() for name in around(hex.name, False) if name in hexes
    ]
    shares = [count / len(hexes) for count in Counter(hex.terrain for hex in hexes.values()).values()]
    by_chance = sum(share**2 for share in shares)
    assert len(shares) >= 6
    assert sum(one.terrain == other.terrain for one, other in pairs) / len(pairs) > 2 * by_chance
    assert any(realm.allies for realm in world.realms.values())


def test_malaan_ignores_the_map_and_every_realm_has_a_name_of_its_own():
    world = generate(Game.MALAAN, 0, 0, 2000, 2500, 1)
    assert (len(world.hexes), len(world.realms), len(world.units)) == (0, 2000, 2500)


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ((0, 5, 1, 1), "0 columns"),
        ((5, 1000, 1, 1), "1,000 rows"),
        ((400, 400, 1, 1), "160,000 hexes"),
        ((5, 5, 0, 1), "0 realms"),
        ((2, 2, 5, 1), "need a hex each"),
        ((50, 50, 2, 50_001), "50,001 units"),
        ((2, 2, 2, 401), "can feed 400 units"),
    ],
)
def test_an_impossible_size_is_refused_with_its_cause(size, cause):
    with pytest.raises(ValueError, match=cause):
        generate(Game.COMBINED, *size, 1)
