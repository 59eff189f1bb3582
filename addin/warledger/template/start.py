"""The Start sheet: the date, the buttons' place, last month's news and the way round the workbook."""

from warledger.cells import Value
from warledger.schema import start
from warledger.schema.declaration import KEPT, LIVE, REQUIRED
from warledger.template.style import LINK, LOOKS, NAVY, NOTE, RULED, TEXT, WHITE, Book, Sheet, put
from warledger_rules.campaign import Campaign
from warledger_rules.house import MAPS, Game

BUTTONS_NAME = "Warledger_Buttons"
LABELS, VALUES = 1, 2
BUTTONS_ROW = 3

_OURS = "Rulings marked house are Warledger's, not its author's."
CREDITS = {
    Game.COMBINED: "A house game of Warledger's own, which joins rules from Malaan, SKM and Princes.",
    Game.MALAAN: f"Malaan: raising, training and hiring troops. {_OURS}",
    Game.SKM: f"SKM: war on a hex map. {_OURS}",
    Game.PRINCES: f"Princes: regiments, sieges and seasons. {_OURS}",
}
COLOUR_KEY = {
    REQUIRED: (
        "You type",
        "A dark heading marks a column that must be filled in. Select any cell to see its help.",
    ),
    KEPT: ("The month writes", "Advance Month keeps these up to date."),
    LIVE: ("A formula", "These follow your typing at once. The month does not read them."),
}


def add_start(book: Book, campaign: Campaign, contents: dict[str, str]) -> None:
    """`contents` says what each of the other sheets is for."""
    sheet = book.sheet(start.START_SHEET, NAVY)
    sheet.hide_gridlines(2)
    sheet.set_portrait()
    sheet.set_column(0, 0, 2)
    sheet.set_column(LABELS, LABELS, 18)
    sheet.set_column(VALUES, VALUES, 100)
    _banner(book, sheet, campaign.book.game)
    sheet.set_row(BUTTONS_ROW, 32)
    book.workbook.define_name(BUTTONS_NAME, f"={start.START_SHEET}!$B${BUTTONS_ROW + 1}:$C${BUTTONS_ROW + 1}")
    sheet.write_blank(BUTTONS_ROW, LABELS, None, book.format(NOTE, italic=True, indent=1))
    row = _labels(book, sheet, campaign, BUTTONS_ROW + 2)

    label, text = book.format(bold=True, font_color=NAVY, indent=1), book.format(indent=1)
    row = _heading(book, sheet, row, "Each month")
    for step, line in _how_to(campaign.book.game).items():
        put(sheet, row, LABELS, step, label)
        put(sheet, row, VALUES, line, text)
        row += 1
    row = _heading(book, sheet, row, "Colours")
    for role, (name, meaning) in COLOUR_KEY.items():
        put(
            sheet,
            row,
            LABELS,
            name,
            book.format(RULED, bg_color=LOOKS[role].fill, font_color=LOOKS[role].ink, indent=1),
        )
        put(sheet, row, VALUES, meaning, text)
        row += 1
    row = _heading(book, sheet, row, "Sheets")
    link = book.format(font_color=LINK, underline=1, indent=1)
    for at, (name, about) in enumerate(contents.items(), row):
        sheet.write_url(at, LABELS, f"internal:{name}!A1", link, name)
        put(sheet, at, VALUES, about, text)


def _how_to(game: Game) -> dict[str, str]:
    orders = (
        "each force's five turns on Orders"
        if game in MAPS
        else "each unit's activity, sorties and losses on Roster"
    )
    return {
        "1  Write": f"Type {orders}, and any new troops on Recruiting.",
        "2  Check": "Check lists each problem with its cure. Preview shows what the month would bring.",
        "3  Advance": "Advance Month plays it and writes the Chronicle. Undo takes it back.",
    }


def _banner(book: Book, sheet: Sheet, game: Game) -> None:
    band = {"bg_color": NAVY, "font_color": WHITE, "valign": "vcenter", "indent": 1}
    title = book.format(band, bold=True, font_size=26)
    for row, (text, height, look) in enumerate(
        (("Warledger", 44, title), (CREDITS[game], 24, book.format(band)))
    ):
        sheet.set_row(row, height)
        sheet.merge_range(row, LABELS, row, VALUES, text, look)
    sheet.set_row(BUTTONS_ROW - 1, 8)
    sheet.set_row(BUTTONS_ROW + 1, 8)


def _labels(book: Book, sheet: Sheet, campaign: Campaign, top: int) -> int:
    """Returns the next free row."""
    cell = {"align": "left", "valign": "vcenter", "indent": 1, "num_format": TEXT}
    typed, kept = cell | RULED | {"bg_color": LOOKS[REQUIRED].fill}, cell | {"bg_color": LOOKS[KEPT].fill}
    values: dict[str, tuple[Value, dict[str, object]]] = {
        start.DATE.text: (str(campaign.date), typed | {"bold": True, "font_size": 16, "font_color": NAVY}),
        start.GAME.text: (str(campaign.book.game), kept | RULED),
        start.SEED.text: (campaign.book.seed, typed | {"num_format": "0"}),
        start.VERSION.text: (start.FORMAT_VERSION, kept | RULED | {"num_format": "0"}),
        start.OPEN_PROBLEMS.text: (start.NO_PROBLEMS, kept | RULED),
        start.SUMMARY.text: ("No month has been played yet.", kept),
    }
    for row, label in enumerate(start.LABELS, top):
        value, look = values[label.text]
        put(
            sheet,
            row,
            LABELS,
            label.text,
            book.format(bold=True, font_color=NAVY, indent=1, valign="vcenter"),
        )
        put(sheet, row, VALUES, value, book.format(look))
        if label.name:
            book.workbook.define_name(label.name, f"={start.START_SHEET}!$C${row + 1}")
    sheet.set_row(top, 24)
    end = row + start.SUMMARY_LINES
    for line in range(row + 1, end):
        sheet.write_blank(line, VALUES, None, book.format(kept))
    return end


def _heading(book: Book, sheet: Sheet, row: int, text: str) -> int:
    look = book.format(bold=True, font_size=13, font_color=NAVY, bottom=2, bottom_color=NAVY, indent=1)
    sheet.set_row(row, 30)
    put(sheet, row, LABELS, text, look)
    sheet.write_blank(row, VALUES, None, look)
    return row + 1
