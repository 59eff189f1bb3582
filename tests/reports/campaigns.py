"""Campaigns to report on: a small one with fixed facts, and random ones that have been played."""

from functools import cache

from warledger.reports import report_files
from warledger.worlds import generate
from warledger_rules.campaign import CUT, Campaign, Force, Hex, Override, Realm, Recruitment, Unit
from warledger_rules.dates import Date
from warledger_rules.events import BattleLine, Entry, Events, LedgerLine, Step, Topic
from warledger_rules.hexes import hex_id
from warledger_rules.house import Game
from warledger_rules.month import advance
from warledger_rules.rulebook import default_rulebook

SEED = 918273645
MARCH, APRIL, MAY, JUNE = (Date(1203, month) for month in (3, 4, 5, 6))


def by_name(*records):
    return {record.name: record for record in records}


def border_war(columns=6, rows=4):
    """June, after Avon fought Brill, and Brill fought Corve. Each holds two columns of the map."""
    owners = {1: "Avon", 2: "Avon", 3: "Brill", 4: "Brill", 5: "Corve", 6: "Corve"}
    hexes = (
        Hex(hex_id(column, row), "Plains", owners.get(column, "") if row <= 4 else "", 100 * column + row)
        for column in range(1, columns + 1)
        for row in range(1, rows + 1)
    )
    campaign = Campaign(
        default_rulebook(Game.COMBINED, SEED),
        JUNE,
        realms=by_name(Realm("Avon", 1234.5, enemies=("Brill",)), Realm("Brill", 7777), Realm("Corve", 8888)),
        units=by_name(
            Unit("Pikes", "Avon", "Vanguard", "Light Infantry", 120, wounded=14),
            Unit("Wolves", "Brill", "Wolfpack", "Cavalry", 333),
            Unit("Herons", "Corve", "Flock", "Archer", 444),
        ),
        forces=by_name(
            Force(
                "Vanguard", "Avon", "0402", supply=CUT, train=("0202", "0302", "0402"), route=("0302", "0402")
            ),
            Force("Wolfpack", "Brill", "0403"),
            Force("Flock", "Corve", "0504"),
        ),
        hexes=by_name(*hexes),
        recruiting=[Recruitment("New Bows", "Avon", "Archer", 40)],
        overrides=[Override("Gold", "Avon", -500, "A theft to come")],
    )
    history = Events(
        ledger=[
            LedgerLine(APRIL, "Avon", "Old toll", "Gold", 5),
            LedgerLine(MAY, "Avon", "Tax", "Gold", 400),
            LedgerLine(MAY, "Avon", "Wages", "Gold", -240),
            LedgerLine(MAY, "Avon", "Killed", "Men", -15),
            LedgerLine(MAY, "Brill", "Bribes", "Gold", -9),
        ],
        chronicle=[
            Entry(MARCH, 1, "Avon", Topic.SCOUTED, "0301", "A stale sighting."),
            Entry(MARCH, 2, "Avon", Topic.SCOUTED, "0303", "Nobody at the ford."),
            Entry(APRIL, 1, "Avon", Topic.NOTICED, "0304", "Dust long settled."),
            Entry(MAY, 1, "Avon", Topic.SCOUTED, "0301", "Ninety archers."),
            Entry(MAY, 5, "Avon", Topic.NOTICED, "0403", "A large force is near."),
            Entry(MAY, 1, "Brill", Topic.MARCH, "0403", "A night march."),
            Entry(MAY, None, "", Topic.EVENT, "", "The duke is a traitor."),
        ],
        battles=[
            BattleLine(MAY, 2, "0402", "Avon", Step.UNIT, "Pikes", 149, "149 men"),
            BattleLine(MAY, 2, "0402", "Brill", Step.UNIT, "Gate Watch", 60, "60 men"),
            BattleLine(MAY, 2, "0402", "", Step.RESULT, "", None, "Avon holds the field."),
            BattleLine(MAY, 4, "0504", "Brill", Step.UNIT, "Wolves", 1332, "333 men"),
            BattleLine(MAY, 4, "0504", "Corve", Step.UNIT, "Herons", 1776, "444 men"),
        ],
    )
    return campaign, history


@cache
def played(game, seed=1, months=3, columns=9, rows=7, realms=3, units=24):
    """Shared between tests, so copy it before changing it."""
    campaign, history = generate(game, columns, rows, realms, units, seed), Events()
    for _ in range(months):
        campaign, events = advance(campaign)
        history.ledger += events.ledger
        history.chronicle += events.chronicle
        history.battles += events.battles
    return campaign, history


def texts(campaign, history):
    return {name: data.decode() for name, data in report_files(campaign, history).items()}
