"""Advancing and undoing saved workbooks."""

import re
from collections import Counter

import openpyxl
import pytest

from warledger import actions
from warledger.buttons import press
from warledger.errors import WorkbookError
from warledger.hosts.file import open_file
from warledger.reports import write_reports
from warledger.schema.history import LEDGER
from warledger.workbook.reading import read_history, read_workbook
from warledger.workbook.undo import EditedSince
from warledger_rules.events import Topic
from warledger_rules.house import Game
from workbook.gm import Table, advance, contents, editing, findings, sample_bytes, start_cell, undo


def holdings(host):
    campaign = read_workbook(host).campaign
    held = Counter()
    for name, realm in campaign.realms.items():
        held.update({(name, "Gold"): realm.gold, (name, "Subsistence"): realm.subsistence})
        held[name, "Resource"] = realm.resource
        held[name, "Men"] = sum(u.men for u in campaign.units.values() if u.realm == name and not u.closed)
    return held


@pytest.mark.parametrize("game", Game)
def test_a_sample_plays_24_months_that_balance_and_undo(tmp_path, game):
    war = tmp_path / "war.xlsx"
    war.write_bytes(sample_bytes(game))
    at_first = contents(war, show=lambda cell: cell)
    with open_file(war) as host:
        expected = holdings(host)
    for _ in range(24):
        advance(war)
        assert [problem for problem in findings(war) if not problem.warning] == []
    with open_file(war) as host:
        for line in read_history(host, LEDGER):
            expected[line.realm, line.resource] += line.amount
        assert dict(holdings(host)) == pytest.approx(dict(expected), abs=1e-6)
    undo(war, 24)
    assert contents(war, show=lambda cell: cell) == at_first


def test_only_the_last_24_months_can_be_undone_and_asking_for_more_changes_nothing(war):
    advance(war, 26)
    saved = war.read_bytes()
    with pytest.raises(WorkbookError, match="no month to take back"):
        undo(war, 25)
    assert war.read_bytes() == saved
    assert undo(war, 24)[-1] == "Took back May 1203."


def test_a_month_undone_and_played_again_is_the_same_month(war):
    advance(war)
    once = contents(war)
    undo(war)
    advance(war)
    assert contents(war) == once


def test_undo_finds_its_rows_after_the_gm_has_sorted_every_sheet(war):
    with open_file(war) as host:
        before = read_workbook(host).campaign
    advance(war, 2)
    with editing(war) as book:
        for name in ("Realms", "Roster", "Forces", "Hexes", "Orders", "Recruiting", "Ledger", "Chronicle"):
            Table(book, name).rearrange(lambda lines: sorted(lines, key=lambda line: str(line[::-1])))
    undo(war, 2)
    with open_file(war) as host:
        after = read_workbook(host).campaign
        assert read_history(host, LEDGER) == []
    assert (after.units, after.forces, after.realms) == (before.units, before.forces, before.realms)
    assert sorted(map(repr, after.recruiting)) == sorted(map(repr, before.recruiting))


@pytest.mark.parametrize(
    ("sheet", "header", "index", "typed"),
    [
        ("Realms", "Gold", 0, 1),
        ("Orders", "Turn 1", 0, "Mvoe 0101"),
        ("Roster", "Activity", -1, "Build"),
        ("Ledger", "Amount", 0, 7),
    ],
)
def test_undo_never_discards_an_edit_unasked(war, sheet, header, index, typed):
    before = contents(war)
    advance(war)
    with editing(war) as book:
        cell = Table(book, sheet).cell(header, index)
        cell.value = typed
    with pytest.raises(EditedSince) as refusal:
        undo(war)
    assert [(each.sheet, each.row) for each in refusal.value.problems] == [(sheet, cell.row)]
    assert any(line.startswith(f"Discarded: {sheet}!") for line in undo(war, discard_edits=True))
    assert contents(war) == before


def test_next_months_orders_are_not_played_in_the_month_taken_back(war):
    before = contents(war)
    advance(war)
    with editing(war) as book:
        idle = next(
            c for c in Table(book, "Orders").cells("Turn 5") if ("Orders", c.row, c.column) not in before
        )
        idle.value, Table(book, "Roster").cell("Order").value = "Defend", "Disband"
        Table(book, "Overrides").add_row(What="Gold", Target=before["Realms", 2, 1], Value=5, Reason="Luck")
    with pytest.raises(EditedSince) as refusal:
        undo(war)
    assert sorted(each.sheet for each in refusal.value.problems) == ["Orders", "Overrides", "Roster"]
    undo(war, discard_edits=True)
    assert contents(war) == before


def test_undo_brings_back_what_was_finished_and_deleted(war):
    with editing(war) as book:
        roster = Table(book, "Roster")
        force = roster.cell("Force").value
        doomed = [
            u.value
            for u, f in zip(roster.cells("Unit"), roster.cells("Force"), strict=True)
            if f.value == force
        ]
        for unit in doomed:
            Table(book, "Overrides").add_row(What="Destroy", Target=unit, Reason="Plague")
        Table(book, "Recruiting").rearrange(lambda lines: [each for each in lines if each[0] not in doomed])
    with open_file(war) as host:
        before = read_workbook(host).campaign
    advance(war)
    with editing(war) as book:
        for sheet, gone in ("Roster", doomed), ("Forces", [force]), ("Orders", [force]):
            Table(book, sheet).rearrange(
                lambda lines, gone=gone: [each for each in lines if each[0] not in gone]
            )
        Table(book, "Overrides").rearrange(lambda lines: [each for each in lines if not each[-1]])
    undo(war)
    with open_file(war) as host:
        after = read_workbook(host).campaign
    assert (after.units, after.forces, after.orders) == (before.units, before.forces, before.orders)
    assert sorted(map(repr, after.overrides)) == sorted(map(repr, before.overrides))


def test_undo_will_not_leave_a_renamed_realm_half_way(war):
    advance(war)
    with editing(war) as book:
        cell = Table(book, "Realms").cell("Realm")
        old, cell.value = cell.value, "Raven"
    with pytest.raises(WorkbookError, match=f'realm "{old}". Give it that name back'):
        undo(war, discard_edits=True)


def test_a_spoilt_line_of_history_does_not_stop_the_month(war):
    advance(war)
    with editing(war) as book:
        Table(book, "Standings").cell("Men").value = "lots"
    assert str(advance(war).campaign.date) == "May 1203"


def test_a_month_cannot_be_played_twice(war):
    advance(war)
    with editing(war) as book:
        start_cell(book, "Date").value = "March 1203"
    with pytest.raises(WorkbookError, match="March 1203 has been played"):
        advance(war)


def test_undo_keeps_edits_that_the_month_had_no_part_in(war):
    advance(war)
    with editing(war) as book:
        Table(book, "Hexes").cell("Name").value = "Gallows Hill"
        Table(book, "Chronicle").add_row(Month="March 1203", Event="A comet was seen.")
    undo(war)
    assert {"Gallows Hill", "A comet was seen."} <= set(contents(war).values())


def test_formulas_in_input_cells_keep_working_month_after_month(war):
    with editing(war) as book:
        book.create_sheet("Mine")["A1"] = 4
        Table(book, "Realms").cell("Ministry").value = "=Mine!A1+1"
        Table(book, "Rules").cell("Value", "Tax per family").value = "=1+2"
        force = Table(book, "Roster").cell("Force").value
        Table(book, "Roster").add_row(
            Unit="Depot",
            Realm=Table(book, "Forces").cell("Realm", force).value,
            Type="Peasant",
            Men="=400+50",
            Level="=RECRUIT_LEVEL(10,400,1)",
            Status="Reserve",
        )
    for _ in range(3):
        campaign = advance(war).campaign
        assert (campaign.units["Depot"].men, campaign.book.rules.tax_per_family) == (450, 3)
        assert campaign.units["Depot"].level == pytest.approx(391 / 410)
        assert 5 in [realm.ministry for realm in campaign.realms.values()]
    assert Table(openpyxl.load_workbook(war), "Roster").cell("Men", "Depot").value == "=400+50"


def test_a_formula_that_must_give_way_is_chronicled_and_comes_back_with_undo(war):
    with editing(war) as book:
        Table(book, "Realms").cell("Gold").value = "=4000+2000"
    (entry,) = [each for each in advance(war).events.chronicle if each.topic is Topic.WORKBOOK]
    assert "=4000+2000" in entry.text
    assert entry.text in contents(war).values()
    undo(war)
    assert Table(openpyxl.load_workbook(war), "Realms").cell("Gold").value == "=4000+2000"


def test_a_house_rule_and_a_new_troop_type_reach_formulas_and_the_month_alike(war):
    with editing(war) as book:
        Table(book, "Troops").add_row(Type="War Elephant", AR=20, DR=15, Pay=40, Hire_gold=300)
        Table(book, "Rules").cell("Value", "Founding penalty").value = 0
        Table(book, "Rules").cell("Value", "Recruit level").value = -0.5
        realm = Table(book, "Realms").cell("Realm").value
        Table(book, "Recruiting").add_row(
            Unit="Tuskers", Realm=realm, Type="war elephants", Men=2, Patrol="Yes"
        )
        book.create_sheet("Mine").append(['=UPKEEP("War Elephant",2)', "=RECRUIT_LEVEL(5)"])
    tuskers = advance(war).campaign.units["Tuskers"]
    assert (tuskers.type, tuskers.level) == ("War Elephant", -0.5)
    assert [contents(war)["Mine", 1, column] for column in (1, 2)] == [80, -0.5]


def test_a_force_can_have_orders_in_the_month_that_a_split_makes_it(war):
    with editing(war) as book:
        roster, orders = Table(book, "Roster"), Table(book, "Orders")
        unit, force = roster.cell("Unit").value, roster.cell("Force").value
        orders.cell("Turn 1", force).value = f"Split {unit} to rear guard"
        orders.add_row(Force="Rear Guard", Turn_4="Defend", Turn_5="Defend")
    campaign = advance(war).campaign
    assert (campaign.units[unit].force, campaign.forces["Rear Guard"].dug_in) == ("Rear Guard", 2)
    assert [problem for problem in findings(war) if not problem.warning] == []


def test_preview_gives_the_odds_and_the_worries(war):
    with editing(war) as book:
        Table(book, "Realms").retype("Gold", lambda _: -100_000)
        Table(book, "Hexes").retype("Terrain", lambda kind: kind if kind == "Sea" else "Waste")
        Table(book, "Realms").retype("Subsistence", lambda _: 0)
    with open_file(war) as host:
        forecast = "\n".join(actions.preview(host))
    for expected in ("Battles:", "%, tie", "Will not be able to pay", "Will go hungry"):
        assert expected in forecast


class Desk:
    def __init__(self, answer=True):
        self.told, self.answer = [], answer

    def tell(self, text):
        self.told.append(text)

    def ask(self, question):
        return self.answer


def test_a_double_click_gives_one_month(war):
    desk = Desk()
    with open_file(war) as host:
        press("advance", host, desk, "March 1203")
        press("advance", host, desk, "March 1203")
        assert str(read_workbook(host).campaign.date) == "April 1203"
    assert desk.told[0].startswith("Played March 1203")
    assert "done already" in desk.told[1]


@pytest.mark.parametrize(("answer", "date"), [(True, "March 1203"), (False, "April 1203")])
def test_the_undo_button_asks_before_it_discards_an_edit(war, answer, date):
    advance(war)
    with editing(war) as book:
        Table(book, "Realms").cell("Gold").value = 1
    with open_file(war) as host:
        press("undo", host, Desk(answer), "April 1203")
        assert str(read_workbook(host).campaign.date) == date


def test_reports_survive_a_sorted_battles_sheet_and_a_date_moved_on(war, tmp_path):
    def account():
        with open_file(war) as host:
            write_reports(host, tmp_path / "out")
        page = (tmp_path / "out" / "gm.html").read_text("utf-8")
        return re.findall(r"(?:Strength|Losses) of \w+", page)

    advance(war)
    in_order = account()
    with editing(war) as book:
        Table(book, "Battles").rearrange(reversed)
        start_cell(book, "Date").value = "May 1450"
    assert account() == in_order != []
