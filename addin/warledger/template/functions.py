"""The Functions sheet: how each worksheet function is written, with an example that is a live formula."""

from collections.abc import Collection
from typing import Any

from warledger.cells import column_letters
from warledger.functions import CIVIC_ACTIONS, FUNCTIONS, REGIMENT_COST, UPKEEP
from warledger.functions.declaration import Function
from warledger.schema.declaration import LIVE, REQUIRED
from warledger.template.style import AMOUNT, HEADING, LOOKS, NAVY, NOTE, RULED, SLATE, Book, Sheet, put
from warledger_rules.house import Game

FUNCTIONS_SHEET = "Functions"
COLUMNS = {"Function": 36, "What it gives": 40, "Example": 40, "Result": 26, "Arguments": 74}
RESULT = list(COLUMNS).index("Result")
CELL = {"text_wrap": True, "valign": "top", **RULED}
LIVE_CELL = CELL | {
    "bg_color": LOOKS[LIVE].fill,
    "font_color": LOOKS[LIVE].ink,
    "bold": True,
    "align": "left",
    "num_format": AMOUNT,
}

TROOPS, MEN = FUNCTIONS["FORCE_RATING"].example[:2]
WHOLE_COLUMNS = {
    Game.MALAAN: (CIVIC_ACTIONS, ((100, 250, 800),)),
    Game.PRINCES: (REGIMENT_COST, FUNCTIONS["TACTIC_MODIFIER"].example),
}

Ranges = dict[tuple[Any, ...], str]
"""Where on the sheet each example column is."""


def add_functions(book: Book, game: Game, tab: str, missing: Collection[str]) -> None:
    """`missing` names the functions that this workbook's spreadsheet will not have."""
    sheet = book.sheet(FUNCTIONS_SHEET, tab)
    sheet.hide_gridlines(2)
    sheet.freeze_panes(1, 0)
    sheet.repeat_rows(0)
    sheet.set_row(0, 24)
    for at, (header, width) in enumerate(COLUMNS.items()):
        sheet.set_column(at, at, width)
        put(sheet, 0, at, header, book.format(HEADING))
    shown = [each for _, each in sorted(FUNCTIONS.items()) if game is Game.COMBINED or game in each.games]
    spread, columns = WHOLE_COLUMNS.get(game, (UPKEEP, (TROOPS, MEN)))
    lists = [
        arg for args in (columns, *(each.example for each in shown)) for arg in args if isinstance(arg, tuple)
    ]
    top = len(shown) + 3
    put(
        sheet,
        top - 1,
        0,
        "Cells for the examples. A column in gives a column out.",
        book.format(NOTE, italic=True),
    )
    ranges = _write_lists(book, sheet, top + 1, list(dict.fromkeys(lists)))
    for row, function in enumerate(shown, 1):
        _describe(
            book, sheet, row, function, _call(function, function.example, ranges), function.name in missing
        )
    formula = _call(spread, columns, ranges)
    for at, header in enumerate(["Example cells", "", "", formula]):
        sheet.write_string(top, at, header, book.format(HEADING, shrink=True))
    sheet.write_array_formula(top + 1, RESULT, top + len(columns[0]), RESULT, formula, book.format(LIVE_CELL))


def _write_lists(book: Book, sheet: Sheet, top: int, lists: list[tuple[Any, ...]]) -> Ranges:
    look = book.format(CELL, bg_color=LOOKS[REQUIRED].fill, align="left")
    ranges = {}
    for column, values in enumerate(lists):
        for row, value in enumerate(values, top):
            put(sheet, row, column, value, look)
        letter = column_letters(column + 1)
        ranges[values] = f"{letter}{top + 1}:{letter}{top + len(values)}"
    return ranges


def _describe(book: Book, sheet: Sheet, row: int, function: Function, formula: str, is_missing: bool) -> None:
    put(sheet, row, 0, function.usage, book.format(CELL, bold=True, font_color=NAVY))
    put(sheet, row, 1, function.help, book.format(CELL))
    put(sheet, row, 2, formula, book.format(CELL, quote_prefix=True))
    if is_missing:
        put(
            sheet,
            row,
            RESULT,
            "Only in Excel for Windows and LibreOffice.",
            book.format(CELL, font_color=SLATE),
        )
    else:
        sheet.write_formula(row, RESULT, formula, book.format(LIVE_CELL))
    arguments = "\n".join(f"{each.name}: {each.help}" for each in function.parameters)
    put(sheet, row, RESULT + 1, arguments, book.format(CELL, font_color=SLATE, font_size=10))


def _call(function: Function, args: tuple[Any, ...], ranges: Ranges) -> str:
    def written(arg: Any) -> str:
        if isinstance(arg, tuple):
            return ranges[arg]
        return f'"{arg}"' if isinstance(arg, str) else str(arg).upper()

    return f"={function.name}({', '.join(map(written, args))})"
