"""What holds in any campaign. WARLEDGER_CAMPAIGNS sets how many of each game are played."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from rules.chaos import CAMPAIGNS, Chaos, random_world
from rules.position import in_any_order, known_in, problems, rebuilt, rows
from warledger.schema import used_in
from warledger.schema.declaration import REQUIRED
from warledger.schema.history import HISTORIES
from warledger.values import read
from warledger_rules.events import Topic
from warledger_rules.house import MAPS, Game
from warledger_rules.month import advance, rehearse
from warledger_rules.prices import GOLD, MEN, RESOURCE, SUBSISTENCE

MONTHS = 24


def saved_and_read(campaign):
    """Only the game's own columns, each written as a cell and read back. Nothing in them may change."""
    known = known_in(campaign)

    def read_back(table):
        @cache
        def through_cell(column, value):
            cell = table.cell(column, value)
            assert cell is not None or column.role is not REQUIRED, (table.sheet, column.header)
            assert value == (table.defaults[column.field] if cell is None else read(column.kind, cell, known))
            return value

        return [
            table.record(
                **{each.field: through_cell(each, getattr(record, each.field)) for each in table.stored}
            )
            for record in rows(campaign, table)
        ]

    return rebuilt(campaign, read_back)


def shuffled(campaign, chance):
    return rebuilt(campaign, lambda table: chance.sample(rows(campaign, table), len(rows(campaign, table))))


def holdings(campaign):
    held = Counter()
    for name, realm in campaign.realms.items():
        held.update({(name, GOLD): realm.gold, (name, SUBSISTENCE): realm.subsistence})
        held[name, RESOURCE] = realm.resource
    for unit in campaign.units.values():
        held[unit.realm, MEN] += 0 if unit.closed else unit.men
    return held


def check_books(before, after, events):
    expected, closing = holdings(before), holdings(after)
    for line in events.ledger:
        expected[line.realm, line.resource] += line.amount
    for account in {*expected, *closing}:
        assert closing[account] == pytest.approx(expected[account], abs=1e-5), account
    due = [each for each in before.overrides if not each.closed]
    for name, realm in after.realms.items():
        fines = [each.value for each in due if (each.what, each.target) == (GOLD, name)]
        assert realm.gold >= min(0, before.realms[name].gold) + sum(fine for fine in fines if fine < 0) - 1e-6


def check_map(campaign):
    for unit in campaign.units.values():
        if unit.in_arms and unit.force:
            assert campaign.forces[unit.force].realm == unit.realm
    assert all(hex.rival != hex.owner for hex in campaign.hexes.values() if hex.rival)


def check_history(campaign, events):
    """The lines can be read back, and an account is sentences in numbered order."""
    for table in used_in(campaign.book.game, HISTORIES):
        for column in table.stored:
            for value in {getattr(line, column.field) for line in getattr(events, table.holder)} - {None, ""}:
                assert read(column.kind, table.cell(column, value), None) == value
    assert [line.detail for line in events.battles if not line.detail.endswith(".")] == []
    lengths = Counter((line.turn, line.hex) for line in events.battles)
    in_order = [(*battle, number + 1) for battle in sorted(lengths) for number in range(lengths[battle])]
    assert [(line.turn, line.hex, line.line) for line in events.battles] == in_order


@pytest.mark.parametrize("seed", range(CAMPAIGNS))
@pytest.mark.parametrize("game", Game)
def test_a_random_campaign_stays_sound(game, seed):
    campaign, chaos, chance = random_world(game, seed), Chaos(seed), Random(seed)
    for _ in range(MONTHS):
        chaos.fill_in(campaign)
        assert problems(campaign) == []
        untouched = campaign.copy()
        after, events = advance(campaign)
        rehearse(campaign)
        assert campaign.copy() == untouched

        assert problems(after) == []
        check_books(campaign, after, events)
        check_map(after)
        check_history(after, events)

        again, same_events = advance(shuffled(saved_and_read(campaign), chance))
        assert same_events == events
        assert in_any_order(again) == in_any_order(after)

        for name in ("recruiting", "overrides"):  # a closed row is read back once, and then only slows us
            pairs = zip(getattr(campaign, name), getattr(after, name), strict=True)
            setattr(after, name, [now for then, now in pairs if not then.closed])
        campaign = after
    saved_and_read(campaign)


@pytest.mark.parametrize("game", sorted(MAPS))
def test_the_random_campaigns_are_eventful(game):
    topics = Counter()
    for seed in range(3):
        campaign, chaos = random_world(game, seed), Chaos(seed)
        for _ in range(6):
            chaos.fill_in(campaign)
            campaign, events = advance(campaign)
            topics.update(entry.topic for entry in events.chronicle)
    assert min(topics[topic] for topic in (Topic.BATTLE, Topic.FAILED, Topic.RECRUITS, Topic.CONQUEST)) > 3
