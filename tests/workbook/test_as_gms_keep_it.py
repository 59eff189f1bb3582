"""However a GM has rearranged or typed a workbook, it plays the same months as the clean one."""

import subprocess
import unicodedata

import openpyxl
import pytest
from openpyxl.utils import get_column_letter

from programs import require
from warledger.cells import Formula
from warledger.template import sample
from warledger_rules import month
from warledger_rules.house import Game
from workbook.gm import Table, advance, contents, editing, findings, undo

TABLES = (
    "Realms",
    "Roster",
    "Forces",
    "Hexes",
    "Orders",
    "Recruiting",
    "Rules",
    "Troops",
    "Terrain",
    "Skills",
)
HISTORIES = ("Ledger", "Battles", "Chronicle", "Standings")
HABITS = []


def habit(change):
    HABITS.append(change)
    return change


def tables(book, names=TABLES + HISTORIES):
    return [Table(book, name) for name in names]


@habit
def resaved_by_openpyxl(book):
    pass


@habit
def sorted_backwards(book):
    for table in tables(book):
        table.rearrange(reversed)


@habit
def filtered(book):
    roster = Table(book, "Roster")
    roster.table.autoFilter.add_filter_column(1, [roster.cell("Realm").value])
    for cell in roster.cells("Realm"):
        roster.sheet.row_dimensions[cell.row].hidden = cell.value != roster.cell("Realm").value


@habit
def columns_moved(book):
    for table in tables(book):
        left, top, right, bottom = table.bounds
        for row in range(top, bottom + 1):
            values = [table.sheet.cell(row, at).value for at in range(left, right + 1)]
            for at, value in enumerate(reversed(values), left):
                table.sheet.cell(row, at).value = value
        table.table.tableColumns.reverse()


@habit
def columns_added_and_hidden(book):
    for table in tables(book, ("Roster", "Hexes", "Ledger")):
        table.add_column("My notes", ["watch this one"] * (table.sheet.title != "Ledger"))
        table.sheet.column_dimensions["B"].hidden = True


@habit
def blank_rows(book):
    for table in tables(book, TABLES):
        table.rearrange(lambda lines: [[], lines[0], [], [], *lines[1:], []])


@habit
def titles_above(book):
    for table in tables(book):
        table.sheet.insert_rows(1, 3)
        table.sheet["A1"], table.sheet["A2"] = "The War of the Fords", "Realm"
        table.resize(top=3, bottom=3)


@habit
def totals_rows(book):
    for name, header in (
        ("Realms", "Gold"),
        ("Roster", "Men"),
        ("Forces", "Subsistence"),
        ("Ledger", "Amount"),
    ):
        Table(book, name).add_totals(header)


@habit
def notes_beside_and_below(book):
    for table in tables(book):
        left, top, right, bottom = table.bounds
        table.sheet.cell(top + 1, right + 12).value = "Ask about the ferry"
        table.sheet.cell(bottom + 2, left).value = "Remember"
        table.sheet.cell(bottom + 2, left + 1).value = "the treaty runs out in May"


@habit
def plain_ranges(book):
    for table in tables(book):
        for row in table.sheet.iter_rows():
            for cell in row:
                cell.value = 0 if cell.data_type == "f" else cell.value
        table.to_plain_range()


@habit
def plain_ranges_with_titles_totals_and_notes(book):
    titles_above(book)
    roster = Table(book, "Roster")
    below, men = roster.rows[-1] + 1, get_column_letter(roster.column("Men"))
    plain_ranges(book)
    roster.sheet[f"A{below}"], roster.sheet[f"{men}{below}"] = "Total", f"=SUM({men}5:{men}{below - 1})"
    roster.sheet[f"A{below + 2}"] = "Numbers as of the spring review"


@habit
def rows_typed_below_a_table_that_did_not_grow(book):
    for table in tables(book, ("Roster", "Hexes", "Forces", "Skills")):
        table.resize(bottom=-2)


@habit
def other_case_and_stray_spaces(book):
    for table in tables(book, ("Roster", "Forces")):
        table.retype("Realm", lambda name: f" {name.upper()}\u00a0")
    Table(book, "Roster").retype("Force", lambda name: name.lower().replace(" ", "\u00a0 "))
    Table(book, "Orders").retype("Turn 1", lambda order: f"  {order.lower()} ")
    Table(book, "Orders").rename_column("Turn 2", "TURN\u00a02 ")
    Table(book, "Hexes").rename_column("Terrain", " terrain")
    book["Overrides"].title = "overrides "


@habit
def plurals(book):
    Table(book, "Roster").retype("Type", lambda kind: kind if kind.endswith("y") else kind + "s")


@habit
def numbers_as_text(book):
    Table(book, "Realms").retype("Gold", lambda gold: f"{gold:,} gp")
    Table(book, "Roster").retype("Men", lambda men: f" {men}")
    Table(book, "Roster").retype("Level", lambda level: str(level).replace(".", ",").replace("-", "\u2212"))
    Table(book, "Rules").cell("Value", "Recruit level").value = "\u22120,9"
    Table(book, "Rules").cell("Value", "Spoilage share").value = "50%"


@habit
def hexes_as_numbers_or_dotted(book):
    Table(book, "Hexes").retype("Hex", int)
    Table(book, "Forces").retype("Hex", lambda hex: f"{hex[:2]}.{hex[2:]}")
    Table(book, "Orders").retype("Turn 1", lambda order: order.replace(" 0", " "))


def as_typed(cell):
    return "a formula" if isinstance(cell, Formula) else cell


def outcome(campaign, events):
    lists = {name: sorted(map(repr, getattr(campaign, name))) for name in ("recruiting", "overrides")}
    return {**vars(campaign), **lists, "book": None}, events


@pytest.fixture(scope="module")
def clean_months():
    first = month.advance(sample(Game.COMBINED))
    return [outcome(*first), outcome(*month.advance(first[0]))]


def assert_plays_like_the_clean_one(war, clean_months):
    before = contents(war, show=as_typed)
    assert [problem for problem in findings(war) if not problem.warning] == []
    for expected in clean_months:
        played = advance(war)
        assert outcome(played.campaign, played.events) == expected
    undo(war, 2)
    return before, contents(war, show=as_typed)


@pytest.mark.parametrize("change", HABITS, ids=lambda change: change.__name__)
def test_plays_like_the_clean_workbook_and_undoes_to_itself(war, change, clean_months):
    with editing(war) as book:
        change(book)
    before, after = assert_plays_like_the_clean_one(war, clean_months)
    if change in (totals_rows, notes_beside_and_below, plain_ranges_with_titles_totals_and_notes):
        # What lay below a table has moved down to make room.
        assert sorted(map(repr, after.values())) == sorted(map(repr, before.values()))
    else:
        assert after == before


def test_plays_like_the_clean_workbook_once_libreoffice_has_saved_it(war, tmp_path, clean_months):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        require("soffice"),
        profile,
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        tmp_path / "out",
        war,
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    assert_plays_like_the_clean_one(tmp_path / "out" / war.name, clean_months)


@pytest.mark.parametrize(
    "name", ["Émile's Þanes", "Дружина", "赤龍軍", "=1+1", "007", "Smith, Jones & Co", "<b>"]
)
def test_a_name_in_any_script_or_shape_stays_that_text(war, name):
    with editing(war) as book:
        force = Table(book, "Forces").cell("Force").value
        for sheet, header in (
            ("Forces", "Force"),
            ("Roster", "Force"),
            ("Orders", "Force"),
            ("Recruiting", "Force"),
        ):
            typed = name if sheet == "Forces" else unicodedata.normalize("NFD", name)
            for cell in (cell for cell in Table(book, sheet).cells(header) if cell.value == force):
                cell.value, cell.data_type = typed, "s"
        Table(book, "Recruiting").add_row(
            Unit=name, Realm=Table(book, "Forces").cell("Realm").value, Type="Peasant", Men=5
        )
        Table(book, "Recruiting").cell("Unit", -1).data_type = "s"
    played = advance(war, 2)
    assert name in played.campaign.forces
    cell = Table(openpyxl.load_workbook(war), "Roster").cell("Unit", name)
    assert cell.data_type == "s"


def test_the_gms_cells_stay_with_their_unit_as_units_come_and_go(war):
    with editing(war) as book:
        roster = Table(book, "Roster")
        names = [cell.value for cell in roster.cells("Unit")]
        roster.add_column("Banner", [f"of {name}" for name in names])
        roster.add_column("Twice", [f"={cell.coordinate}*2" for cell in roster.cells("Men")])
        Table(book, "Overrides").add_row(What="Destroy", Target=names[0], Reason="Plague")
        Table(book, "Recruiting").retype("Unit", lambda name: f"New {name}")
        for cell in Table(book, "Recruiting").cells("Type"):
            cell.value = "Cavalry"
    advance(war, 2)
    roster = Table(openpyxl.load_workbook(war, data_only=True), "Roster")
    assert len(roster.rows) > len(names)
    assert roster.cell("Status", names[0]).value == "Lost"
    assert [roster.cell("Banner", name).value for name in names] == [f"of {name}" for name in names]
    assert [cell.value for cell in roster.cells("Twice")] == [2 * cell.value for cell in roster.cells("Men")]
