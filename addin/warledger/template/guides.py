"""The words that a table takes, explained beside it.

A guide is drawn over the sheet and fills no cell, so that sorting, filters and scripts meet only the table.
"""

import re

from warledger.schema.declaration import Table
from warledger.template.style import NAVY, RULE, WHITE, Sheet
from warledger.views.palette import INK
from warledger_rules.campaign import RULINGS
from warledger_rules.house import Game, Origin
from warledger_rules.orders import FORCE_ORDERS, UNIT_ORDERS

LINE_HEIGHT, LETTER_WIDTH, PADDING = 16, 6, 28
"""In pixels, for 10-point Calibri."""

ORIGINS: dict[str, str] = {
    Origin.SOURCE: "Stated in the game's own text.",
    Origin.DERIVED: "Follows from that text.",
    Origin.BLOG: "Stated in another post by SKM's author.",
    Origin.INFERRED: "Fitted to an example in such a post.",
    Origin.HOUSE: "Warledger's own ruling, not the author's.",
}


def guide(sheet: str, game: Game) -> tuple[str, dict[str, str]]:
    """A title, and the meaning of each word."""
    if sheet in ("Orders", "Roster"):
        usages = FORCE_ORDERS if sheet == "Orders" else UNIT_ORDERS
        words = {
            f"{verb} {_with_blanks(each.takes)}".strip(): each.meaning
            for verb, each in usages.items()
            if game in each.games
        }
        return "What to type in a turn" if sheet == "Orders" else "What to type under Order", words
    if sheet == "Overrides":
        words = {
            f"{what} ({each.target})": each.meaning for what, each in RULINGS.items() if game in each.games
        }
        return "What can be overruled, and its Target", words
    if sheet == "Rules":
        return "Origins", ORIGINS | {"Yellow row": "You have changed it from the default."}
    return "", {}


def _with_blanks(takes: str) -> str:
    return re.sub(r"\b(?!to\b|or\b)\w+", r"<\g<0>>", takes)


def add_guide(sheet: Sheet, table: Table, game: Game) -> None:
    title, words = guide(table.sheet, game)
    if not words:
        return
    left, right = (max(map(len, texts)) * LETTER_WIDTH + PADDING for texts in (words, words.values()))
    height = len(words) * LINE_HEIGHT + PADDING // 2

    def box(text: str, x: int, y: int, size: tuple[int, int], fill: str, **font: object) -> None:
        options = {"x_offset": x + PADDING, "y_offset": y + 8, "width": size[0], "height": size[1]}
        look = {
            "fill": {"color": fill},
            "line": {"color": RULE},
            "font": {"name": "Calibri", "size": 10, **font},
        }
        sheet.insert_textbox(1, len(table.columns), text, options | look | {"object_position": 2})

    box(title, 0, 0, (left + right, PADDING), NAVY, color=WHITE, bold=True)
    box("\n".join(words), 0, PADDING, (left, height), WHITE, color=NAVY, bold=True)
    box("\n".join(words.values()), left, PADDING, (right, height), WHITE, color=INK)
