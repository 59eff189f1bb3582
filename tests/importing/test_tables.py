import csv
import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from importing.desk import Desk, saved, two_realms
from warledger import actions
from warledger.errors import HostError
from warledger.importing import import_file
from warledger.importing.source import MOST_BYTES
from warledger.template import empty
from warledger_rules.campaign import Force, Unit
from warledger_rules.house import Game

HEADERS = "Name,Kingdom,Army,Location,Class,Count,Lvl"
ROSTER = (
    f"{HEADERS}\nRose Knights,Dunmere,Fen Army,0304,Knight,1200,0.5\nEels,Dunmere,Fen Army,0304,Archer,70,\n"
)
UNITS = [
    Unit("Rose Knights", "Dunmere", "Fen Army", "Knight", 1200, 0.5),
    Unit("Eels", "Dunmere", "Fen Army", "Archer", 70),
]
KEY = "Hex,Terrain,Ruler,Households\n0304,Woods,Dunmere,200\n0305,Plains,none,\n"


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def table(text):
    return list(csv.reader(text.splitlines()))


def edited(change):
    book = openpyxl.load_workbook(io.BytesIO(saved(two_realms, Game.COMBINED)))
    change(book)
    book.save(content := io.BytesIO())
    return content.getvalue()


def stopping(desk):
    return [str(problem) for problem in actions.validate(desk.host) if not problem.warning]


@pytest.mark.parametrize(
    "source",
    [
        ROSTER,
        "\ufeff" + ROSTER.replace("\n", "\r\n"),
        ROSTER.replace(",", ";").replace("0.5", "0,5"),
        ROSTER.replace(",", "\t"),
        ROSTER.replace(",", " , ").upper().replace("ROSE KNIGHTS", "Rose Knights").replace("EELS", "Eels")
        .replace("DUNMERE", "Dunmere", 1).replace("FEN ARMY", "Fen Army", 1),
        'The "Fen" muster, spring\n\n' + ROSTER.replace("\nEels", "\n\n,,,\nEels"),
        ROSTER + "Total,,,,,1270,\n\nCounted at Easter\n",
        ROSTER + ",,,,,1270,\n",
        f"```csv\n{ROSTER}```",
        ROSTER.replace("\nEels", f"\n{HEADERS}\nEels"),
        ROSTER.replace("1200", '"1,200 men"').replace("0304", "304", 1).replace("0304", "03.04"),
        ROSTER.replace("Name,", "unit_name,").replace("Count", "Size (men):").replace("Knight,", "Knights,"),
        xlsx(Notes=[["To do"]], Army=[["Muster"], [], *([None, *row] for row in table(ROSTER))]),
        xlsx(A=[[{"1200": "=1000+200", "0304": 3.04}.get(c, c) for c in row] for row in table(ROSTER)]),
    ],
    ids=range(14),
)  # fmt: skip
def test_a_roster_is_the_same_however_it_was_saved(desk, source):
    desk.take(source)
    campaign = desk.campaign
    assert list(campaign.units.values())[5:] == UNITS
    assert campaign.forces["Fen Army"] == Force("Fen Army", "Dunmere", "0304")
    assert stopping(desk) == []


def test_an_import_says_what_it_matched_and_made(desk):
    said = desk.take(ROSTER, "army.csv")
    assert '"Count" as Men' in said
    assert "Added 1 realm: Dunmere.\nAdded 1 force: Fen Army.\nAdded 2 units: Rose Knights, Eels." in said


def test_a_known_name_is_updated_and_a_blank_leaves_it_alone(desk):
    said = desk.take("Unit,Men,Level\npikes,80,\nBows,,1")
    units = desk.campaign.units
    assert [(units[name].men, units[name].level) for name in ("Pikes", "Bows")] == [(80, 0), (100, 1)]
    assert len(units) == 5
    assert "Pikes: Men 80 (was 100)" in said


def test_importing_twice_adds_nothing(desk):
    desk.take(ROSTER)
    assert "has all of these rows already" in desk.take(ROSTER)


def test_unknown_columns_become_the_gms_own_and_their_text_stays_text(desk):
    desk.take("Unit,Men,Strength,Motto,Pay\nBows,90,12,=1+1,007")
    desk.take(ROSTER.replace("Lvl", "Lvl,motto").replace("0.5", "0.5,@Onward"))
    assert desk.campaign.units["Bows"].men == 90
    assert desk.column("Roster", "Strength")["Bows"] == 12
    assert desk.column("Roster", "My Pay")["Bows"] == "007"
    mottoes = {unit: motto for unit, motto in desk.column("Roster", "Motto").items() if motto}
    assert mottoes == {"Bows": "=1+1", "Rose Knights": "@Onward"}


def test_a_new_column_never_overwrites_a_note_beside_the_table(tmp_path):
    def note(book):
        book["Roster"].cell(3, book["Roster"].max_column + 1, "mine")

    assert "needs this place" in Desk(tmp_path, content=edited(note)).refuse("Unit,Men,Motto\nBows,90,Aim")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Archer", "Arher", 'E3: unknown troop type "Arher". Did you mean "Archer"?'),
        ("Archer", "", "E3: Type is blank"),
        ("70", "-70", "F3: this is too little"),
        ("70", "70.5", "F3: 70.5 is not a whole number"),
        ("70", "", "F3: Men is blank"),
        ("1200", "1.200", 'F2: "1.200" could mean 1200 or 1.2'),
        ("1200", "1,200", "H2: this row has more cells than the headers"),
        ("Eels", "rose knights", "A3: \"Rose Knights\" is also in 'army.csv'!A2"),
        ("Eels", "", "A3: Unit is blank"),
        ("Eels", "Axes", "B3: Corvale has a unit called Axes already"),
        ("Eels,Dunmere", "Eels,Corvalle", 'B3: is "Corvalle" a slip for "Corvale"?'),
        ("Fen Army", "Vanguard", "C2: Vanguard belongs to Ashby, not Dunmere"),
        ("0304,Archer", "0305,Archer", "D3: Fen Army is in 0304"),
        ("0304", "0911", "D2: hex 0911 is off the map"),
        ("0304", "3.1", 'D2: "3.1" could be hex 0301 or 0310'),
        ("Lvl", "Size", 'G1: "Count" and "Size" could both be Men'),
        ("Name", "Called", "A1: no column gives the units their names"),
        ("Count", "Heads", 'need a column headed "Men"'),
    ],
)
def test_a_row_in_doubt_is_named_and_nothing_is_changed(desk, old, new, message):
    assert message in desk.refuse(ROSTER.replace(old, new), "army.csv")


@pytest.mark.parametrize(
    ("value", "cause"),
    [("#REF!", "shows the error #REF!"), ("=RAND()", "no result yet"), (datetime(2020, 3, 4), "a date")],
)
def test_a_workbook_cell_without_a_value_is_not_taken_for_a_blank(desk, value, cause):
    message = desk.refuse(xlsx(Army=[["Unit", "Level"], ["Pikes", value]]), "mine.xlsx")
    assert message.startswith("'[mine.xlsx]Army'!B2: ")
    assert cause in message


def test_a_unit_called_total_something_is_no_totals_row(desk):
    desk.take(ROSTER.replace("Eels", "Total Terror"))
    assert desk.campaign.units["Total Terror"].men == 70


def test_what_stands_under_type_tells_a_hex_key_from_a_roster(desk):
    desk.take("Hex,Name,Type,Owner\n0101,Old Wood,Forest,Corvale")
    hex = desk.campaign.hexes["0101"]
    assert (hex.label, hex.terrain, hex.owner) == ("Old Wood", "Forest", "Corvale")


@pytest.mark.parametrize(
    "sources", [(ROSTER, KEY), (KEY, ROSTER), (xlsx(A=table(ROSTER), B=table(KEY)),)], ids=range(3)
)
def test_roster_and_map_go_into_an_empty_workbook_in_either_order(tmp_path, sources):
    desk = Desk(tmp_path, empty)
    said = [desk.take(source) for source in sources]
    campaign = desk.campaign
    assert ("has no map yet" in said[0]) == (sources[0] == ROSTER)
    assert stopping(desk) == []
    assert list(campaign.units.values()) == UNITS
    assert campaign.forces["Fen Army"].hex == "0304"
    assert [(h.terrain, h.owner, h.families) for h in campaign.hexes.values()] == [
        ("Forest", "Dunmere", 200),
        ("Plains", "", 0),
    ]


@pytest.mark.parametrize(
    ("game", "source", "missing"),
    [
        (Game.SKM, "Unit,Realm,Type,Men\nEels,Dunmere,Archer,70", "Hex is blank"),
        (Game.PRINCES, "Regiment,Realm,Type\nEels,Dunmere,levy archers", "Hex is blank"),
        (Game.MALAAN, "Unit,Realm,Type,Men\nEels,Dunmere,Archer,70", "Population is blank"),
    ],
)
def test_what_a_roster_cannot_tell_is_listed_cell_by_cell(tmp_path, game, source, missing):
    desk = Desk(tmp_path, game=game)
    said = desk.take(source)
    (problem,) = stopping(desk)
    assert missing in problem
    assert problem in said


def test_a_list_of_realms_may_name_its_later_rows(desk):
    desk.take('Realm,Gold,At war with\nAshby,"1,200 gp",Dunmere\nDunmere,\u221250,')
    realms = desk.campaign.realms
    assert (realms["Ashby"].gold, realms["Ashby"].enemies, realms["Dunmere"].gold) == (
        1200,
        ("Dunmere",),
        -50,
    )


def test_on_a_large_map_a_hex_that_lost_its_zeros_is_in_doubt(tmp_path):
    assert "could be 001002 or 010002" in Desk(tmp_path, empty).refuse("Hex,Terrain\n1002,Hills\n100101,Sea")


def test_a_workbook_whose_rows_share_a_name_takes_no_import(tmp_path):
    def twin(book):
        next(cell for cell in book["Roster"]["A"] if cell.value == "Bows").value = "Pikes"

    assert "needs a name of its own" in Desk(tmp_path, content=edited(twin)).refuse(ROSTER)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ROSTER.replace("Eels", "Épées").encode("cp1252"), "not UTF-8 text (line 3)"),
        (ROSTER.encode("utf-16"), "not UTF-8 text"),
        (ROSTER.replace("Eels", '"Eels'), "quotation mark"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old .xls format"),
        (xlsx(A=table(ROSTER))[:900], "damaged or cut short"),
        ("\n" * 200_001, "limit of 200,000 lines"),
        ("x" * (MOST_BYTES + 1), "limit of 20 MB"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(desk, content, cause):
    assert cause in desk.refuse(content, error=HostError)


def test_a_missing_file_is_refused(desk, tmp_path):
    with pytest.raises(HostError, match="no file called"):
        import_file(desk.host, tmp_path / "nothing.csv")


@pytest.mark.parametrize(
    "content", ["", "Dear diary", "a,b\n" + "100,200\n" * 300, HEADERS, xlsx(A=[["x", "y"]])], ids=range(5)
)
def test_a_file_of_something_else_is_told_what_is_wanted(desk, content):
    assert "holds no orders, roster or map" in desk.refuse(content)


NAME = st.text("ab ,;\"'=é軍<|", min_size=1, max_size=8).map(lambda text: " ".join(f"{text}q".split()))


@settings(max_examples=25)
@given(
    st.dictionaries(NAME, st.integers(1, 10**6), min_size=1, max_size=4),
    st.permutations(range(4)),
    st.sampled_from(",;\t"),
)
def test_any_roster_that_a_csv_writer_saves_is_read_back(tmp_path_factory, men, order, separator):
    rows = [
        ["Unit", "Realm", "Type", "Men"],
        *([name, "Ashby", "Archer", count] for name, count in men.items()),
    ]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([row[n] for n in order] for row in rows)
    desk = Desk(tmp_path_factory.getbasetemp(), game=Game.MALAAN)
    desk.take(text.getvalue())
    assert {unit.name: unit.men for unit in list(desk.campaign.units.values())[5:]} == men
