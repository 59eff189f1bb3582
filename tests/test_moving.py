"""Copying a campaign for another spreadsheet."""

import re
from functools import cache
from itertools import product

import openpyxl
import pytest
from pyopenvba import ExcelFile

from hosts.file_kit import (
    found,
    ooxml_errors,
    parts,
    read,
    replace_in,
    save_parts,
    through_libreoffice,
    write,
)
from native.engine import Engine
from warledger import actions
from warledger.buttons import BUTTONS
from warledger.cells import Formula, value_of
from warledger.errors import HostError, WorkbookError
from warledger.hosts import SheetEdit
from warledger.hosts.excel.macros import macro_name
from warledger.hosts.file import open_file
from warledger.moving import TARGETS, copy_for, suffix, this_machine
from warledger.moving.sheet_buttons import INSTEAD
from warledger.template import sample, workbook_bytes
from warledger_rules.house import Game

BOOK, START, TYPES = "xl/workbook.xml", "xl/worksheets/sheet1.xml", "[Content_Types].xml"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OWN_MACRO = 'Sub Fanfare()\r\n    MsgBox "Hail"\r\nEnd Sub\r\n'


@cache
def sample_for(target):
    return workbook_bytes(sample(Game.SKM), target)


@pytest.fixture
def new(tmp_path):
    def make(target):
        path = tmp_path / f"{target}{suffix(target)}"
        path.write_bytes(sample_for(target))
        return path

    return make


def moved(path, target):
    copy = path.with_name(f"{path.stem} to {target}{suffix(target)}")
    copy_for(path, copy, target)
    return copy


def cells(path):
    """Every value and formula but the line that stands for the buttons."""
    with open_file(path) as host:
        return {
            (sheet, row, column): cell
            for sheet in host.sheets()
            for row, line in enumerate(host.read(sheet), 1)
            for column, cell in enumerate(line, 1)
            if cell is not None and cell not in INSTEAD.values()
        }


def modules(path):
    with ExcelFile(path) as file:
        return {module.name: module.body for module in file.vba_project().modules}


def buttons(path):
    drawings = b"".join(content for name, content in parts(path).items() if name.endswith(".vml"))
    return re.findall(r"FmlaMacro>\[0\]!(\w+)", drawings.decode())


def fittings(path):
    """All that depends on the spreadsheet."""
    return {
        "names": {name.get("name"): name.text for name in found(path, BOOK, "//x:definedName")},
        "type": found(path, TYPES, f"x:Override[@PartName='/{BOOK}']/@ContentType"),
        "macros": modules(path) if "xl/vbaProject.bin" in parts(path) else None,
        "buttons": buttons(path),
        "line": [cell for line in read(path, "Start") for cell in line if cell in INSTEAD.values()],
    }


def faults(path):
    with open_file(path) as host:
        return [str(problem) for problem in actions.validate(host) if not problem.warning]


def with_module(path, name, code):
    with ExcelFile(path) as file:
        if name in file.module_names():
            file.set_module(name, file.get_module(name) + code)
        else:
            file.vba_project().add_module(name, code)
        file.save(edited := path.with_stem("edited"))
    return edited


@pytest.mark.parametrize(
    ("target", "macros", "functions", "native", "word"),
    [
        ("windows", True, True, False, None),
        ("mac", True, False, True, None),
        ("web", False, False, True, "warledger advance"),
        ("libreoffice", False, False, False, "toolbar"),
    ],
)
def test_each_spreadsheet_gets_what_it_can_use(new, target, macros, functions, native, word):
    has = fittings(new(target))
    assert suffix(target) == (".xlsm" if macros else ".xlsx")
    assert ("macroEnabled" in has["type"][0]) == (has["macros"] is not None) == macros
    assert has["buttons"] == [macro_name(button) for button in BUTTONS if macros]
    assert ("Function UPKEEP" in str(has["macros"])) == functions
    assert ("UPKEEP" in has["names"]) == native
    assert [word in line for line in has["line"]] == [True] * (not macros)


@pytest.mark.parametrize(("source", "target"), list(product(TARGETS, repeat=2)))
def test_a_copy_loses_nothing_and_is_fitted_as_a_new_workbook_is(new, source, target):
    old = new(source)
    write(old, SheetEdit("Start", cells={(60, 2): "My notes", (61, 2): Formula('=UPKEEP("Knight",2)', 40)}))
    before = old.read_bytes()
    copy = moved(old, target)
    assert old.read_bytes() == before
    assert cells(copy) == cells(old)
    ours = re.compile(r"\.vml$|vbaProject|\.rels$|Content_Types|xl/workbook.xml|worksheets/sheet")
    kept = [
        {name: part for name, part in parts(each).items() if not ours.search(name)} for each in (old, copy)
    ]
    assert kept[0] == kept[1]
    assert faults(copy) == []
    assert fittings(copy) == fittings(new(target))


def test_a_played_campaign_goes_round_every_spreadsheet_unharmed_and_can_still_be_undone(new):
    path = new("libreoffice")
    date = read(path, "Start")
    with open_file(path, write=True) as host:
        actions.advance(host)
    errors, played = ooxml_errors(path), cells(path)
    for target in ("windows", "mac", "web", "libreoffice"):
        path = moved(path, target)
        assert ooxml_errors(path) <= errors
    assert cells(path) == played
    with open_file(path, write=True) as host:
        actions.undo(host)
    assert read(path, "Start") == date


@pytest.mark.parametrize(
    ("source", "target"), [("web", "mac"), ("windows", "web"), ("libreoffice", "windows")]
)
def test_a_file_that_libreoffice_saved_without_the_functions_is_made_whole(new, source, target):
    old = new(source)
    saved = through_libreoffice(old)
    copy = moved(saved, target)
    assert faults(copy) == []
    assert ooxml_errors(copy) <= ooxml_errors(saved)
    assert fittings(copy)["buttons"] == fittings(new(target))["buttons"]
    assert fittings(copy)["line"] == fittings(new(target))["line"]
    pay = [[value_of(cell) for cell in line if isinstance(cell, Formula)] for line in read(copy, "Roster")]
    assert pay == [[cell.value for cell in line if isinstance(cell, Formula)] for line in read(old, "Roster")]
    if target != "windows":
        assert Engine(copy.read_bytes()).calculate('=UPKEEP("Knight",10)') == 200


@pytest.mark.parametrize("module", ["Heralds", "ThisWorkbook"])
def test_the_gms_own_macros_go_where_they_can_and_stop_a_copy_where_they_cannot(new, module):
    old = with_module(new("windows"), module, OWN_MACRO)
    code = modules(moved(old, "mac"))
    assert OWN_MACRO in code[module]
    assert code["WarledgerCampaign"] == modules(new("mac"))["WarledgerCampaign"]
    with pytest.raises(HostError, match=rf"macros of your own \({module}\)"):
        moved(old, "web")
    assert not list(old.parent.glob("*.xlsx"))


def test_a_macro_typed_into_our_module_is_not_overwritten(new):
    with pytest.raises(HostError, match="your macro Fanfare in the module WarledgerCampaign"):
        moved(with_module(new("windows"), "WarledgerCampaign", OWN_MACRO), "mac")


@pytest.mark.filterwarnings("ignore:.* extension is not supported")
def test_buttons_come_and_go_beside_the_gms_notes_on_the_start_sheet(new):
    book = openpyxl.load_workbook(path := new("libreoffice"))
    book["Start"]["B30"].comment = openpyxl.comments.Comment("Ask Ægir", "GM")
    book.save(path)
    for target in ("windows", "mac", "libreoffice"):
        path = moved(path, target)
        assert len(buttons(path)) == (len(BUTTONS) if target != "libreoffice" else 0)
        assert openpyxl.load_workbook(path)["Start"]["B30"].comment.text == "Ask Ægir"
        (drawing,) = found(path, "xl/worksheets/_rels/sheet1.xml.rels", "//@Target[contains(., '.vml')]")
        assert found(path, "xl/drawings/" + drawing.rpartition("/")[2], "//x:Row/text()") == ["29"]


def add_part(path, owner, id, kind, part, content):
    folder, name = owner.rsplit("/", 1)
    link = f'<Relationship Id="{id}" Type="{RELATIONS}/{kind}" Target="/{part}"/></Relationships>'
    replace_in(path, f"{folder}/_rels/{name}.rels", b"</Relationships>", link.encode())
    save_parts(path, {**parts(path), part: content})


def test_a_button_that_is_also_saved_as_a_control_goes_altogether(new):
    path = new("windows")
    control = (
        '<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
        '<mc:Choice Requires="r"><controls><control shapeId="77" r:id="control">'
        '<controlPr macro="[0]!WarledgerAdvance"/></control></controls></mc:Choice></mc:AlternateContent>'
    )
    (legacy,) = re.findall(rb"<legacyDrawing [^>]*>", parts(path)[START])
    replace_in(path, START, legacy, b'<drawing r:id="shapes"/>' + legacy + control.encode())
    add_part(path, START, "control", "ctrlProp", "xl/ctrlProps/ctrlProp1.xml", "<formControlPr/>")
    shapes = '<wsDr><anchor><cNvPr id="77"/></anchor><anchor><cNvPr id="2" name="Banner"/></anchor></wsDr>'
    add_part(path, START, "shapes", "drawing", "xl/drawings/drawing9.xml", shapes)
    copy = moved(path, "web")
    assert found(copy, START, "//x:AlternateContent | //x:legacyDrawing") == []
    assert found(copy, "xl/drawings/drawing9.xml", "//x:cNvPr/@id") == ["2"]
    assert not [name for name in parts(copy) if "ctrlProp" in name]


def add_link(path, number, target):
    part = f"xl/externalLinks/externalLink{number}.xml"
    add_part(path, BOOK, f"link{number}", "externalLink", part, "<externalLink/>")
    listing = (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{RELATIONS}/externalLinkPath" Target="{target}"'
        ' TargetMode="External"/></Relationships>'
    )
    save_parts(path, {**parts(path), f"xl/externalLinks/_rels/externalLink{number}.xml.rels": listing})


def test_formulas_tied_to_the_add_in_are_freed_and_other_links_stay(new):
    path = new("windows")
    add_link(path, 1, "Old%20war.xlsm")
    add_link(path, 2, "file:///C:\\Users\\GM\\Warledger.xlam")
    references = '<externalReference r:id="link1"/><externalReference r:id="link2"/>'
    replace_in(
        path, BOOK, b"</sheets>", f"</sheets><externalReferences>{references}</externalReferences>".encode()
    )
    formulas = {
        '=[2]!UPKEEP("Knight")+[2]!HIRE_COST("Knight")': '=UPKEEP("Knight")+HIRE_COST("Knight")',
        "='C:\\O''Neil\\warledger.xlam'!upkeep(\"Knight\")": '=upkeep("Knight")',
        "='GM''s notes'!A1+'C:\\warledger.xlam'!UPKEEP(A1)": "='GM''s notes'!A1+UPKEEP(A1)",
        '=_xludf.UPKEEP("Knight")': '=UPKEEP("Knight")',
        '=[1]!UPKEEP("Knight")&"_xludf.UPKEEP("': '=[1]!UPKEEP("Knight")&"_xludf.UPKEEP("',
    }
    write(
        path, SheetEdit("Start", cells={(row, 1): Formula(each, 0) for row, each in enumerate(formulas, 60)})
    )
    copy = moved(path, "web")
    shown = [line[0] for line in read(copy, "Start")[59:]]
    assert [formula.text for formula in shown] == list(formulas.values())
    assert shown[0].value == 20 + 120
    assert len(found(copy, BOOK, "//x:externalReference")) == 1
    assert not [name for name in parts(copy) if "externalLink2" in name]


def test_the_gms_own_name_is_never_taken_for_a_function(new):
    path = new("windows")
    own = b'<definedName name="Upkeep">Roster!$A$1</definedName></definedNames>'
    replace_in(path, BOOK, b"</definedNames>", own)
    assert fittings(moved(path, "libreoffice"))["names"]["Upkeep"] == "Roster!$A$1"
    with pytest.raises(HostError, match="a range or table called Upkeep"):
        moved(path, "web")


def test_the_gms_own_lambda_is_kept_even_under_a_functions_name(new):
    path = new("windows")
    own = b'<definedName name="Upkeep">_xlfn.LAMBDA(_xlpm.men,_xlpm.men*2)</definedName></definedNames>'
    replace_in(path, BOOK, b"</definedNames>", own)
    assert "Upkeep" in fittings(moved(path, "libreoffice"))["names"]


def test_the_native_formulas_find_a_seed_that_has_lost_its_name(new):
    formula = '=DICE_ROLL("Storm",50,1000)'
    path = replace_in(new("libreoffice"), BOOK, b'name="Warledger_Seed"', b'name="Luck"')
    expected = Engine(sample_for("web")).calculate(formula)
    assert Engine(moved(path, "web").read_bytes()).calculate(formula) == expected > 50


def test_a_column_that_the_native_formulas_need_must_be_mended_first(new):
    path = new("libreoffice")
    row, line = next(each for each in enumerate(read(path, "Troops"), 1) if "Pay" in each[1])
    write(path, SheetEdit("Troops", cells={(row, line.index("Pay") + 1): "Wage"}))
    with pytest.raises(WorkbookError, match='the column "Pay" is missing'):
        moved(path, "web")


def test_a_copy_overwrites_nothing_and_has_the_right_suffix(new, tmp_path):
    old, other = new("web"), new("libreoffice")
    for destination in (old, other):
        with pytest.raises(HostError, match="already exists"):
            copy_for(old, destination, "web")
    with pytest.raises(HostError, match=r"must be a \.xlsm file"):
        copy_for(old, tmp_path / "new.xlsx", "mac")
    with pytest.raises(HostError, match="cannot be written"):
        copy_for(old, tmp_path / "nowhere" / "new.xlsx", "web")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {
        old: sample_for("web"),
        other: sample_for("libreoffice"),
    }


@pytest.mark.parametrize(
    ("platform", "target"), [("win32", "windows"), ("darwin", "mac"), ("linux", "libreoffice")]
)
def test_this_machine_has_its_usual_spreadsheet(monkeypatch, platform, target):
    monkeypatch.setattr("sys.platform", platform)
    assert this_machine() == target
