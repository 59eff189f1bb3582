"""Bad input gets a message that names the cell and the cause, and changes nothing."""

from datetime import datetime

import openpyxl
import pytest

from warledger import actions
from warledger.errors import WorkbookError
from warledger.hosts.file import open_file
from workbook.gm import Table, advance, contents, editing, findings, start_cell

BAD_CELLS = [
    ("Roster", "Type", "Knigt", 'unknown troop type "Knigt". Did you mean "Knight"?'),
    ("Roster", "Men", -5, "too little. The least is 0"),
    ("Roster", "Men", 12.5, "12.5 is not a whole number"),
    ("Roster", "Men", "many", '"many" is not a number'),
    ("Roster", "Men", True, "TRUE, not a number"),
    ("Roster", "Men", None, "Men is blank"),
    ("Roster", "Men", "#REF!", "the cell shows the error #REF!"),
    ("Roster", "Men", "=1/0", "the cell shows the error #DIV/0!"),
    ("Roster", "Men", "=WEEKDAY(45000)", "this formula has no result yet"),
    ("Roster", "Level", datetime(2027, 1, 2), "a date, not a number"),
    ("Roster", "Level", "1,200", "could mean 1200 or 1.2"),
    ("Roster", "Force", None, "is in no force"),
    ("Roster", "Status", "Lost", "is Lost but has men"),
    ("Roster", "Order", "Disbnd", 'Did you mean "Disband"?'),
    ("Realms", "Gold", "1.200", "could mean 1200 or 1.2"),
    ("Realms", "At war with", "Atlantis", 'unknown realm "Atlantis"'),
    ("Forces", "Hex", datetime(2027, 3, 4), "made this hex a date"),
    ("Forces", "Hex", "9999", "hex 9999 is off the map"),
    ("Hexes", "Terrain", "Forrest", 'Did you mean "Forest"?'),
    ("Orders", "Turn 1", "Mvoe 0304", 'Did you mean "Move"?'),
    ("Orders", "Turn 1", "Move", "Move needs more"),
    ("Orders", "Turn 1", "Defend 0304", "Defend takes nothing after it"),
    ("Orders", "Force", "Nobody's Host", "unknown force"),
    ("Rules", "Value", 500, "Recruit level: this is too much. The most is 99"),
    ("Rules", "Rule", "Recruit levle", 'Did you mean "Recruit level"?'),
    ("Troops", "DR", 0, "too little"),
]


def assert_refused(war, where, cause):
    saved = war.read_bytes()
    with pytest.raises(WorkbookError) as refusal:
        advance(war)
    assert war.read_bytes() == saved
    assert [problem for problem in findings(war) if not problem.warning] == refusal.value.problems
    assert any(each.cell == where and cause in each.cause for each in refusal.value.problems), refusal.value
    return refusal.value.problems


@pytest.mark.parametrize(("sheet", "header", "typed", "cause"), BAD_CELLS)
def test_a_bad_cell_is_one_problem_that_names_it(war, sheet, header, typed, cause):
    with editing(war) as book:
        cell = Table(book, sheet).cell(header)
        cell.value = typed
        if isinstance(typed, datetime):
            cell.number_format = "d-mmm"
    assert len(assert_refused(war, f"{sheet}!{cell.coordinate}", cause)) == 1


def test_every_problem_is_listed_at_once(war):
    cells = set()
    with editing(war) as book:
        for sheet, header in ("Roster", "Type"), ("Roster", "Men"), ("Forces", "Hex"), ("Rules", "Value"):
            cell = Table(book, sheet).cell(header, 2)
            cell.value = "nonsense"
            cells.add(f"{sheet}!{cell.coordinate}")
    assert {problem.cell for problem in findings(war) if not problem.warning} == cells


@pytest.mark.parametrize(("sheet", "header"), [("Roster", "Unit"), ("Hexes", "Hex"), ("Orders", "Force")])
def test_a_doubled_name_names_both_cells(war, sheet, header):
    with editing(war) as book:
        table = Table(book, sheet)
        table.cell(header, 1).value = table.cell(header).value.upper()
    assert_refused(war, f"{sheet}!A3", f"is also in {sheet}!A2")


@pytest.mark.parametrize("deleted", [False, True])
def test_a_realm_cannot_go_while_it_owns_things(war, deleted):
    with editing(war) as book:
        realms, owner = Table(book, "Realms"), Table(book, "Roster").cell("Realm")
        if deleted:
            realms.rearrange(lambda lines: [line for line in lines if line[0] != owner.value])
        else:
            realms.cell("Realm", owner.value).value = f"{owner.value}ia"
    problems = assert_refused(war, f"Roster!{owner.coordinate}", f'unknown realm "{owner.value}"')
    assert {"Roster", "Forces", "Hexes"} <= {problem.sheet for problem in problems}


@pytest.mark.parametrize("sheet", ["Start", "Realms", "Forces", "Hexes", "Rules", "Troops", "Ledger", "Undo"])
def test_a_missing_sheet_is_one_problem(war, sheet):
    with editing(war) as book:
        book[sheet].title = "Old"
    assert len(assert_refused(war, sheet, "this sheet is missing")) == 1


@pytest.mark.parametrize(
    ("sheet", "header"), [("Roster", "Level"), ("Realms", "Realm"), ("Ledger", "Amount")]
)
def test_a_missing_column_is_one_problem(war, sheet, header):
    with editing(war) as book:
        Table(book, sheet).rename_column(header, "Something")
    assert len(assert_refused(war, f"{sheet}!A1", f'the column "{header}" is missing')) == 1


@pytest.mark.parametrize(
    ("label", "typed", "cause"),
    [
        ("Format version", 2, "has format version 2"),
        ("Date", "Marhc 1203", '"March"'),
        ("Game", "Go", "unknown game"),
    ],
)
def test_the_start_sheet_is_checked_too(war, label, typed, cause):
    with editing(war) as book:
        cell = start_cell(book, label)
        cell.value = typed
    assert_refused(war, f"Start!{cell.coordinate}", cause)


def test_a_row_apart_from_its_table_is_not_passed_over_in_silence(war):
    with editing(war) as book:
        roster = Table(book, "Roster")
        row = roster.rows[-1] + 3
        for header in ("Unit", "Realm", "Type", "Men"):
            roster.sheet.cell(row, roster.column(header)).value = roster.cell(header).value
    assert [(each.cell, "lies apart" in each.cause) for each in findings(war)] == [(f"Roster!A{row}", True)]


def test_check_warns_of_orders_that_cannot_work(war):
    with editing(war) as book:
        hexes, forces, orders = (Table(book, name) for name in ("Hexes", "Forces", "Orders"))
        force = orders.cell("Force").value
        here, far = forces.cell("Hex", force).value, hexes.cell("Hex", -1).value
        realm = forces.cell("Realm", force).value
        enemy = next(cell.value for cell in Table(book, "Realms").cells("Realm") if cell.value != realm)
        for name in ("At war with", "Allies"):
            Table(book, "Realms").retype(name, lambda _: None)
        Table(book, "Realms").cell("At war with", realm).value = enemy
        hexes.cell("Owner", here).value, hexes.cell("Stronghold", here).value = enemy, 100
        for turn, order in enumerate((f"Move {far}", f"Scout {far}", "Plunder", "Hold", "Hold"), 1):
            orders.cell(f"Turn {turn}").value = order
    warnings = {each.cell: each.cause for each in findings(war) if each.warning}
    assert "in a turn" in warnings["Orders!B2"]
    assert "not next to" in warnings["Orders!C2"]
    assert "defences of 0304 are in the way" in warnings["Orders!D2"]


def test_check_names_why_a_formula_shows_an_error(war):
    with editing(war) as book:
        book.create_sheet("Mine")["B2"] = '=UPKEEP("Knigt")'
    (finding,) = findings(war)
    assert finding.cell == "Mine!B2"
    assert 'Did you mean "Knight"?' in finding.cause


def test_check_lists_problems_as_links_and_clears_them_once_mended(war):
    clean = contents(war)
    with editing(war) as book:
        cell = Table(book, "Roster").cell("Type", 5)
        right, cell.value = cell.value, "Knigt"
        Table(book, "Roster").cell("Men", 6).value = -1
    with open_file(war, write=True) as host:
        problems = actions.check(host)
    book = openpyxl.load_workbook(war)
    listed = Table(book, "Problems")
    assert listed.cell("Cell").value == f'=HYPERLINK("#Roster!{cell.coordinate}","Roster!{cell.coordinate}")'
    assert [each.value for each in listed.cells("Cause")] == [problem.cause for problem in problems]
    assert start_cell(book, "Open problems").value.startswith("2 problems")
    with editing(war) as book:
        roster = Table(book, "Roster")
        roster.cell("Type", 5).value, roster.cell("Men", 6).value = (
            right,
            clean["Roster", 8, roster.column("Men")],
        )
    with open_file(war, write=True) as host:
        assert actions.check(host) == []
    assert contents(war) == clean
