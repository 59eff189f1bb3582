from dataclasses import replace
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pandas
import pytest
from oletools.olevba import VBA_Parser
from openxml_audit import OpenXmlValidator

from warledger.cells import CellError, Formula
from warledger.errors import HostError
from warledger.functions import FUNCTIONS
from warledger.hosts.file import FileHost
from warledger.moving import TARGETS, suffix
from warledger.template import empty, new_workbook, sample, workbook_bytes
from warledger.template.__main__ import READY_MADE
from warledger.workbook.reading import read_workbook
from warledger_rules.campaign import Unit
from warledger_rules.house import Game

COMMITTED = Path(__file__).parents[2] / "workbook_templates"
every_workbook = pytest.mark.parametrize(("make", "game"), [(m, g) for m in (sample, empty) for g in Game])


@cache
def built(make, game, target="web"):
    return workbook_bytes(make(game), target)


@cache
def opened(content):
    return openpyxl.load_workbook(BytesIO(content))


def read_back(campaign):
    return read_workbook(FileHost("new.xlsx", workbook_bytes(campaign, "libreoffice"))).campaign


def column(sheet, header):
    return next(cells for cells in sheet.iter_cols() if cells[0].value == header)[1:]


def rule_at(sheet, header):
    return next(r for r in sheet.data_validations.dataValidation if column(sheet, header)[0].coordinate in r)


@pytest.mark.parametrize(
    ("make", "game", "target"),
    [
        *((sample, game, target) for game, target in zip(Game, TARGETS, strict=True)),
        (empty, Game.COMBINED, "web"),
    ],
)
def test_the_file_follows_the_ooxml_schema(make, game, target, tmp_path):
    path = tmp_path / f"new{suffix(target)}"
    path.write_bytes(built(make, game, target))
    assert [str(error) for error in OpenXmlValidator().validate(path).errors] == []


@every_workbook
def test_a_table_is_named_for_its_sheet_fills_it_and_matches_its_header_cells(make, game):
    sheets = [sheet for sheet in opened(built(make, game)) if sheet.tables]
    assert len(sheets) >= 11
    for sheet in sheets:
        (table,) = sheet.tables.values()
        assert (table.name, table.ref) == (sheet.title, sheet.dimensions)
        assert [cell.value for cell in sheet[1]] == [each.name for each in table.tableColumns]
        assert sheet.freeze_panes == "B2"


@every_workbook
def test_every_formula_has_a_stored_result_that_is_no_error(make, game):
    content = built(make, game)
    stored, host = openpyxl.load_workbook(BytesIO(content), data_only=True), FileHost("new.xlsx", content)
    assert host.recalculate() == []
    results = [
        (stored[sheet].cell(row, at).value, cell.value)
        for sheet in host.sheets()
        for row, cells in enumerate(host.read(sheet), 1)
        for at, cell in enumerate(cells, 1)
        if isinstance(cell, Formula)
    ]
    assert len(results) > 10
    for kept, calculated in results:
        assert not isinstance(calculated, CellError | None)
        assert kept == pytest.approx(calculated)


@every_workbook
def test_the_workbook_reads_back_as_the_campaign_that_it_was_made_from(make, game):
    made, read = make(game), read_workbook(FileHost("new.xlsx", built(make, game))).campaign
    assert replace(read, book=made.book) == made
    assert vars(read.book.rules) == vars(made.book.rules)
    assert (read.book.game, read.book.seed) == (game, 1)


def test_changed_house_rules_and_the_seed_go_into_the_workbook():
    campaign = empty(Game.SKM, seed=77)
    rules = replace(campaign.book.rules, tax_per_family=3.5, even_columns_high=True, home_zone=0)
    book = read_back(replace(campaign, book=replace(campaign.book, rules=rules))).book
    assert (book.seed, vars(book.rules)) == (77, vars(rules))


@pytest.mark.parametrize(
    "name", ["=1+1", "{=A1}", "https://example.com", "<r>&</r>", "0304", "_x0041_", "@all"]
)
def test_a_name_stays_plain_text(name):
    campaign = sample(Game.MALAAN)
    campaign.units[name] = Unit(name, next(iter(campaign.realms)), type="Archer")
    content = workbook_bytes(campaign, "libreoffice")
    assert FileHost("new.xlsx", content).read("Roster")[-1][0] == name
    assert column(opened(content)["Roster"], "Unit")[-1].hyperlink is None


def test_pandas_finds_a_table_and_nothing_else():
    orders = pandas.read_excel(BytesIO(built(sample, Game.COMBINED)), "Orders", engine="openpyxl")
    assert orders.shape == (len(sample(Game.COMBINED).orders), 6)


def test_the_live_pay_column_is_men_times_the_pay_of_their_type():
    campaign = sample(Game.SKM)
    campaign.units = {"Ten": replace(next(iter(campaign.units.values())), name="Ten", type="Knight", men=10)}
    roster = pandas.read_excel(BytesIO(workbook_bytes(campaign, "web")), "Roster", engine="openpyxl")
    assert roster["Pay"].tolist() == [200]


def test_a_hex_typed_below_the_table_keeps_its_leading_zero():
    assert opened(built(empty, Game.COMBINED))["Hexes"].column_dimensions["A"].number_format == "@"


@pytest.mark.parametrize("game", Game)
def test_every_dropdown_names_a_list_that_exists_and_none_refuses_an_entry(game):
    book = opened(built(sample, game))
    rules = [rule for sheet in book for rule in sheet.data_validations.dataValidation]
    named = {rule.formula1 for rule in rules if rule.type == "list" and not rule.formula1.startswith('"')}
    assert "Warledger_Realms" in named
    assert named <= set(book.defined_names)
    assert all(rule.errorStyle == "warning" for rule in rules if rule.type)


def test_every_column_shows_its_help():
    for sheet in opened(built(sample, Game.PRINCES)):
        for table in sheet.tables.values():
            assert all(rule_at(sheet, each.name).prompt for each in table.tableColumns)


def test_an_order_cell_suggests_the_games_own_words_and_takes_anything():
    rule = rule_at(opened(built(sample, Game.PRINCES))["Orders"], "Turn 3")
    assert "Engage" in rule.formula1
    assert "Muster" not in rule.formula1
    assert not rule.showErrorMessage


def test_a_game_has_only_the_sheets_that_it_uses():
    book = opened(built(sample, Game.MALAAN))
    assert not {"Map", "Hexes", "Orders", "Battles", "Upgrades"} & set(book.sheetnames)
    assert [sheet.title for sheet in book if sheet.sheet_state != "visible"] == ["Undo"]
    links = [cell.hyperlink.location for cell in book["Start"]["B"] if cell.hyperlink]
    assert links == [f"{name}!A1" for name in book.sheetnames[1:-1]]


def test_the_combined_game_has_a_live_example_of_every_function():
    examples = [cell.value for cell in column(opened(built(sample, Game.COMBINED))["Functions"], "Result")]
    assert [name for name in FUNCTIONS if not any(f"{name}(" in (text or "") for text in examples)] == []


def test_one_campaign_always_gives_the_same_contents():
    again = workbook_bytes(sample(Game.SKM), "web")
    first, second = (ZipFile(BytesIO(content)) for content in (built(sample, Game.SKM), again))
    assert {n: first.read(n) for n in first.namelist()} == {n: second.read(n) for n in second.namelist()}


def test_a_file_is_never_overwritten(tmp_path):
    path = tmp_path / "mine.xlsx"
    path.write_text("years of play")
    with pytest.raises(HostError, match="already exists"):
        new_workbook(path, empty(Game.MALAAN), "web")
    assert path.read_text() == "years of play"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(HostError, match=r"nowhere.*cannot be written"):
        new_workbook(tmp_path / "nowhere" / "new.xlsx", empty(Game.MALAAN), "web")


def contents(content):
    """What a GM would see, whichever versions of the libraries wrote the file."""
    book, host = opened(content), FileHost("sample", content)
    found = {"names": {name: each.value for name, each in book.defined_names.items()}}
    found["macros"] = sorted(code for *_, code in VBA_Parser("sample", content).extract_macros())
    for sheet in book:
        found[sheet.title] = (
            host.read(sheet.title),
            {letter: (each.width, each.number_format) for letter, each in sheet.column_dimensions.items()},
            [(rule.formula1, rule.prompt) for rule in sheet.data_validations.dataValidation],
            [rule.formula for area in sheet.conditional_formatting for rule in area.rules],
        )
    return found


@pytest.mark.parametrize("name", READY_MADE)
def test_the_committed_workbook_is_current(name):
    committed, current = contents((COMMITTED / name).read_bytes()), contents(built(sample, *READY_MADE[name]))
    stale = [part for part in committed | current if committed.get(part) != current.get(part)]
    assert not stale, "Run: python -m warledger.template workbook_templates"
