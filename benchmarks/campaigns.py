"""Workbooks to time, with wars going on."""

from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from warledger import actions
from warledger.hosts import SheetEdit
from warledger.hosts.file import open_file
from warledger.template import new_workbook
from warledger.workbook.editing import append_rows
from warledger.workbook.month import history_ends
from warledger.workbook.reading import read_workbook
from warledger.workbook.writing import line_of
from warledger.worlds import generate
from warledger_rules import month
from warledger_rules.house import Game


class Size(NamedTuple):
    columns: int
    rows: int
    realms: int
    units: int
    history: int


USUAL = Size(40, 25, 6, 300, 2_000)
LARGE = Size(100, 100, 30, 5_000, 20_000)
TEN_TIMES = Size(400, 250, 300, 50_000, 200_000)


def build(folder: Path, game: Game, size: Size, seed: int) -> Path:
    """A campaign in its second month. Copies of its first month's records make up the rest of its history."""
    path = folder / f"{game}-{size.units}-{size.history}.xlsx"
    if path.exists():
        return path
    campaign = generate(game, *size[:4], seed)
    new_workbook(path, campaign, "libreoffice")
    if not size.history:
        return path
    _, events = month.advance(campaign)
    with open_file(path, write=True) as host:
        sheets = history_ends(host, read_workbook(host), [])
        records = [getattr(events, sheet.table.holder) for sheet in sheets]
        edits = [SheetEdit(sheet.name) for sheet in sheets]
        monthly = sum(map(len, records))
        for sheet, one_month, edit in zip(sheets, records, edits, strict=True):
            rows = max(0, size.history - monthly) * len(one_month) // monthly
            past = (replace(each, month=campaign.date.plus(-ago)) for ago in count(1) for each in one_month)
            append_rows(sheet, edit, [line_of(sheet.table, each) for each in islice(past, rows)])
        host.write([edit for edit in edits if edit.cells])
        actions.advance(host)
    return path
