"""An import from end to end: tell what the source is, draft the changes, write them, say what remains."""

import re
from pathlib import Path

from warledger import actions
from warledger.errors import Problem
from warledger.hosts import Host, SheetEdit
from warledger.importing import text_mapper
from warledger.importing.draft import Draft
from warledger.importing.form import TURN_PART
from warledger.importing.headers import find_heading
from warledger.importing.lines import Letter, is_form, read_letter
from warledger.importing.orders import take_orders
from warledger.importing.records import take_records
from warledger.importing.rows import Row, Spot, counted, listed, says_nothing
from warledger.importing.sender import check_month, sender
from warledger.importing.sheets import sheet_rows
from warledger.importing.source import SEPARATORS, TITLE_ROWS, Sheet, csv_sheet, read_source, top_rows
from warledger.schema.campaign import ORDERS
from warledger_rules.house import MAPS

NOT_RECOGNISED = (
    'this holds no orders, roster or map that Warledger can read. Orders are lines like "Vanguard: Defend". '
    f"A table needs its headers in the first {TITLE_ROWS} rows: Unit, Realm, Type and Men for a roster; "
    "Hex and Terrain for a map; Force and Turn 1 for orders."
)
NOT_ORDERS = (
    "this holds a roster, a map or a list of realms, which no player's orders may change. If it is your own, "
    'import it apart from any orders, without --realm, and without "orders" in its name.'
)


def take_in(host: Host, source: Path, realm: str | None) -> list[str]:
    content = read_source(source)
    draft = Draft(host)
    fill_draft(draft, content, source, realm)
    edits = draft.edits()
    host.write(edits)
    return draft.remarks.lines + _what_remains(actions.check(host), edits, draft)


def fill_draft(draft: Draft, content: str | list[Sheet], source: Path, realm: str | None) -> None:
    remarks, name = draft.remarks, source.name
    found = _read_text(name, content, draft) if isinstance(content, str) else _read_sheets(content, draft)
    if not found:
        remarks.stop(Spot(name), NOT_RECOGNISED)
    if isinstance(found, Letter):
        whose = sender(found, source, realm, draft.campaign, draft.known, remarks)
        check_month(found, draft.campaign, draft.known, remarks)
        remarks.lines.insert(0, f"Took the orders of {whose} for {draft.campaign.date}, from {name}.")
        take_orders(found.rows, whose, draft)
    elif realm is not None or re.search(r"(?<![a-z])orders", name.lower()) or any(map(_is_order, found)):
        remarks.stop(Spot(name), NOT_ORDERS)
    else:
        remarks.stop_if_in_doubt()
        take_records(found, draft)


def _is_order(row: Row) -> bool:
    return row.table.sheet == ORDERS.sheet


def _read_text(name: str, text: str, draft: Draft) -> Letter | list[Row]:
    if not is_form(text):
        headings = {mark: find_heading(list(top_rows(text, mark)), draft.known) for mark in SEPARATORS}
        if found := [(heading, mark) for mark, heading in headings.items() if heading]:
            heading, mark = max(found, key=lambda pair: pair[0].score)
            return _read_sheets([csv_sheet(name, text, mark, heading.index)], draft)
        if text_mapper.is_map(text):
            if draft.game not in MAPS:
                draft.remarks.stop(Spot(name), f"this is a map, and {draft.game} is played without one.")
            return text_mapper.map_rows(name, text, draft.known, draft.remarks)
    return read_letter(name, text, draft.known, draft.remarks) or []


def _read_sheets(sheets: list[Sheet], draft: Draft) -> Letter | list[Row]:
    rows, passed_over = [], []
    for sheet in sheets:
        if heading := find_heading(sheet.rows, draft.known):
            rows += sheet_rows(sheet, heading, draft.remarks)
        elif any(map(any, sheet.rows)):
            passed_over.append(sheet.name)
    draft.remarks.say("Passed over, as no headers match", passed_over)
    if not rows or not all(map(_is_order, rows)):
        return rows
    draft.remarks.say("Not read", list(dict.fromkeys(header for row in rows for header in row.own)))
    return _as_letter(rows)


def _as_letter(rows: list[Row]) -> Letter:
    """Unlike the form, a sheet does not show what stands already, so its blanks clear only the turns."""
    letter = Letter(rows)
    for row in rows:
        for field, typed in list(row.cells.items()):
            if field not in TURN_PART.fields and says_nothing(typed):
                del row.cells[field]
            elif field in ("realm", "month"):
                (letter.realms if field == "realm" else letter.months).append(typed)
    return letter


def _what_remains(problems: list[Problem], edits: list[SheetEdit], draft: Draft) -> list[str]:
    """All that now stops the month, and the warnings about rows that this import wrote."""
    written = {(edit.sheet, row) for edit in edits for row, _ in edit.cells}
    warnings = [each for each in problems if each.warning and (each.sheet, each.row) in written]
    stopping = [each for each in problems if not each.warning]
    lines = listed(warnings)
    if draft.game in MAPS and draft.campaign.forces and not draft.campaign.hexes:
        lines.append("The workbook has no map yet. Import one, or fill in the Hexes sheet.")
        stopping = [each for each in stopping if "off the map" not in each.cause]
    if stopping:
        cells = counted(len(stopping), "cell")
        lines.append(f"Before the month can be played, mend {cells}. The Problems sheet lists them too:")
    return lines + listed(stopping)
