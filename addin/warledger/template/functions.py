"""The Functions sheet: how each worksheet function is written, with an example that is a live formula."""

from collections.abc import Collection
from textwrap import wrap
from typing import Any

from warledger.cells import column_letters
from warledger.functions import CIVIC_ACTIONS, FORCE_RATING, FUNCTIONS, REGIMENT_COST, TACTIC_MODIFIER, UPKEEP
from warledger.functions.declaration import Function
from warledger.schema.declaration import LIVE, REQUIRED
from warledger.template.style import GENERAL, HEADING, LOOKS, NAVY, RULED, SLATE, Book, Sheet, put
from warledger_rules.house import Game

FUNCTIONS_SHEET = "Functions"
CELL = {"text_wrap": True, "valign": "top", "align": "left", "indent": 1, **RULED}
COLUMNS = {
    "Function": (36, CELL | {"bold": True, "font_color": NAVY}),
    "What it gives": (40, CELL),
    "Example": (40, CELL | {"quote_prefix": True}),
    "Result": (28, CELL | {"bold": True, "bg_color": LOOKS[LIVE].fill, "font_color": LOOKS[LIVE].ink}),
    "Arguments": (72, CELL | {"font_color": SLATE}),
}
"""Each with its width and look."""
RESULT = list(COLUMNS).index("Result")
LINE_HEIGHT = 15
SHARES = ("BATTLE_ODDS", "FIGHT_ODDS", "INCOME_PENALTY")

WHOLE_COLUMNS = {
    Game.COMBINED: (UPKEEP, FORCE_RATING.example[:2]),
    Game.SKM: (UPKEEP, FORCE_RATING.example[:2]),
    Game.MALAAN: (CIVIC_ACTIONS, ((100, 250, 800),)),
    Game.PRINCES: (REGIMENT_COST, TACTIC_MODIFIER.example),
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
    for at, (header, (width, _)) in enumerate(COLUMNS.items()):
        sheet.set_column(at, at, width)
        put(sheet, 0, at, header, book.format(HEADING, indent=1))
    shown = [each for _, each in sorted(FUNCTIONS.items()) if game is Game.COMBINED or game in each.games]
    spread, columns = WHOLE_COLUMNS[game]
    arguments = [*columns, *(arg for each in shown for arg in each.example)]
    ranges = _write_lists(book, sheet, len(shown) + 3, [arg for arg in arguments if isinstance(arg, tuple)])
    for row, function in enumerate(shown, 1):
        call = _call(function, function.example, ranges)
        if function.rule.__annotations__["return"] is bool:
            call = f'IF({call}, "Yes", "No")'
        helps = "\n".join(f"{each.name}: {each.help}" for each in function.parameters)
        _write_row(
            book, sheet, row, [function.usage, function.help, f"={call}", "", helps], function.name in missing
        )
    about = "A column of results, one for each row. This example adds them up."
    total = f"=SUMPRODUCT({_call(spread, columns, ranges)})"
    helps = "Give a range in place of any single value."
    _write_row(
        book,
        sheet,
        len(shown) + 1,
        ["A whole column at once", about, total, "", helps],
        spread.name in missing,
    )


def _write_lists(book: Book, sheet: Sheet, top: int, lists: list[tuple[Any, ...]]) -> Ranges:
    ranges = {}
    for column, values in enumerate(dict.fromkeys(lists)):
        put(
            sheet,
            top,
            column,
            f"Example cells {column + 1}",
            book.format(HEADING, indent=1),
        )
        for row, value in enumerate(values, top + 1):
            put(sheet, row, column, value, book.format(CELL, bg_color=LOOKS[REQUIRED].fill))
        letter = column_letters(column + 1)
        ranges[values] = f"{letter}{top + 2}:{letter}{top + 1 + len(values)}"
    return ranges


def _write_row(book: Book, sheet: Sheet, row: int, texts: list[str], is_missing: bool) -> None:
    """The height is set here, as a spreadsheet does not fit a row to a formula's result."""
    lines = 1
    for at, (text, (width, look)) in enumerate(zip(texts, COLUMNS.values(), strict=True)):
        if at != RESULT:
            put(sheet, row, at, text, book.format(look))
            lines = max(lines, sum(len(wrap(line, width)) for line in text.splitlines()))
        elif is_missing:
            put(sheet, row, at, "Not in this spreadsheet", book.format(CELL, font_color=SLATE, italic=True))
        else:
            formula = texts[at - 1]
            numbers = "0.0%" if formula[1:].startswith(SHARES) else GENERAL
            sheet.write_formula(row, at, formula, book.format(look, num_format=numbers))
    sheet.set_row(row, lines * LINE_HEIGHT + 4)


def _call(function: Function, args: tuple[Any, ...], ranges: Ranges) -> str:
    def written(arg: Any) -> str:
        if isinstance(arg, tuple):
            return ranges[arg]
        return f'"{arg}"' if isinstance(arg, str) else str(arg).upper()

    return f"{function.name}({', '.join(map(written, args))})"
