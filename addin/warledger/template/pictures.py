"""The Map and Charts sheets: the formats and charts that make pictures of what `warledger.views` writes."""

from itertools import cycle

from warledger.cells import column_letters
from warledger.template.style import (
    GENERAL,
    HIGHLIGHT,
    NAVY,
    NOTE,
    RULE,
    SLATE,
    TITLE,
    WHITE,
    WHOLE,
    Book,
    Sheet,
    put,
)
from warledger.views import charts, map
from warledger.views.palette import ALARM, BANNERS, INK, UNCLAIMED, WATER
from warledger_rules.campaign import Campaign
from warledger_rules.house import RATINGS, Game

FILLS = {banner.mark: banner.fill for banner in BANNERS} | {map.NOBODY: UNCLAIMED, map.SEA: WATER}
"""By the first character of a cell."""
SHAPES = ("circle", "square", "triangle", "diamond")
"""Those of the banners' marks: first solid, then hollow."""
CHART_SIZE = {"width": 560, "height": 400}
UNSEEN_POINT = (6, 10)
"""On each chart, so that its axes begin at 0 and count whole months from the first."""
LEGEND = {"valign": "vcenter", "shrink": True, "indent": 1, "font_color": INK}


def add_map(book: Book, campaign: Campaign, tab: str) -> None:
    sheet = _picture_sheet(book, map.MAP_SHEET, tab)
    top, left = map.TOP - 1, map.LEFT - 1
    bottom, right = top + map.HEIGHT - 1, left + map.MOST_ACROSS - 1
    sheet.fit_to_pages(1, 1)
    sheet.set_default_row(27)
    sheet.set_row(1, 18)
    sheet.set_row(2, 6)
    sheet.freeze_panes(top, left)
    hexes = book.format(font_size=9, font_color=INK, align="center", valign="top", text_wrap=True)
    sheet.set_column(left, right, 14.3, hexes)
    marks = [
        f"{mark} {meaning}"
        for mark, meaning in map.MARKS.items()
        if campaign.book.game in RATINGS or mark not in (map.NO_SUPPLY, map.CONTESTED)
    ]
    key = "     ".join([*marks, "Redrawn from Hexes and Forces: make your changes there."])
    put(sheet, 1, left, key, book.format(NOTE))
    for (row, column), value in map.map_cells(campaign).items():
        put(
            sheet,
            row - 1,
            column - 1,
            value,
            book.format(NOTE, font_size=13) if (row, column) == map.CAPTION else None,
        )
    _colour_legend(book, sheet, top, bottom)
    _colour_hexes(book, sheet, (top, left, bottom, right))


def _colour_hexes(book: Book, sheet: Sheet, area: tuple[int, int, int, int]) -> None:
    """A hex's lower cell begins with its owner's mark. Its upper cell begins with a digit, and looks down."""
    own, below = (f"{column_letters(map.LEFT)}{row}" for row in (map.TOP, map.TOP + 1))
    sides = {"left": 1, "right": 1, "left_color": SLATE, "right_color": SLATE}
    upper, lower = sides | {"top": 1, "top_color": SLATE}, sides | {"bottom": 1, "bottom_color": SLATE}
    for mark, fill in FILLS.items():
        book.highlight(sheet, area, f'LEFT({below},1)="{mark}"', upper | {"bg_color": fill})
    counters = {map.BATTLE: (INK, HIGHLIGHT), map.NO_SUPPLY: (WHITE, ALARM)}
    counters |= {map.FORCE + banner.mark: (banner.line, WHITE) for banner in BANNERS} | {
        map.FORCE: (SLATE, WHITE)
    }
    for marks, (fill, ink) in counters.items():
        look = lower | {"bg_color": fill, "font_color": ink, "bold": True}
        book.highlight(sheet, area, f'ISNUMBER(FIND("{marks}",{own}))', look)
    for mark, fill in FILLS.items():
        book.highlight(sheet, area, f'LEFT({own},1)="{mark}"', lower | {"bg_color": fill})


def add_charts(book: Book, game: Game, tab: str) -> None:
    sheet = _picture_sheet(book, charts.CHARTS_SHEET, tab)
    header, last = charts.HEADER - 1, charts.WIDTH - 1
    army, numbers = ("Regiments", GENERAL) if game is Game.PRINCES else ("Men", WHOLE)
    sheet.set_column(charts.PLAYED - 1, last, 11, book.format(num_format=numbers))
    sheet.set_row(header, None, book.format(bold=True, font_color=NAVY, indent=4))
    sheet.set_row(header + 1, None, book.format(bold=True, font_color=SLATE, align="right"))
    sheet.write_blank(header + 1, 0, None, book.format(LEGEND, bold=True, font_color=SLATE))
    for (row, column), value in charts.chart_cells([]).items():
        put(sheet, row - 1, column - 1, value, book.format(NOTE, font_size=13))
    sheet.write_column("B1", UNSEEN_POINT)
    top = charts.LEGEND_TOP - 1
    _colour_legend(book, sheet, top, top + charts.MOST_REALMS - 1)
    for at, title in enumerate(("Gold", army)):
        offset = {
            "x_offset": at * (CHART_SIZE["width"] + 12),
            "description": f"Each realm's {title.lower()} by month",
        }
        chart = _chart(book, title, charts.FIRST_REALM - 1 + at, numbers)
        sheet.insert_chart(top, charts.PLAYED - 1, chart, offset)
    sheet.print_area(0, 0, header - 1, charts.PLAYED + 12)


def _chart(book: Book, title: str, first_column: int, numbers: str) -> object:
    """A scatter chart's axis fits however many months there are. A line chart's would show the empty rows."""
    chart = book.workbook.add_chart({"type": "scatter", "subtype": "straight_with_markers"})
    first, last = charts.HEADER + 1, charts.HEADER + charts.MOST_POINTS
    for at, banner in zip(range(charts.MOST_REALMS), cycle(BANNERS)):
        column, is_hollow = first_column + 2 * at, at // len(SHAPES) % 2
        marker = {"type": SHAPES[at % len(SHAPES)], "size": 6, "border": {"color": banner.line}}
        chart.add_series(
            {
                "name": [charts.CHARTS_SHEET, charts.HEADER - 1, charts.FIRST_REALM - 1 + 2 * at],
                "categories": [charts.CHARTS_SHEET, first, charts.PLAYED - 1, last, charts.PLAYED - 1],
                "values": [charts.CHARTS_SHEET, first, column, last, column],
                "line": {
                    "color": banner.line,
                    "width": 1.75,
                    "dash_type": "dash" if at >= len(BANNERS) else "solid",
                },
                "marker": marker | {"fill": {"color": WHITE if is_hollow else banner.line}},
            }
        )
    unseen = {"line": {"none": True}, "marker": {"type": "none"}}
    chart.add_series(
        unseen | {"categories": f"={charts.CHARTS_SHEET}!$B$1", "values": f"={charts.CHARTS_SHEET}!$B$2"}
    )
    font = {"color": SLATE, "bold": False}
    axis = {"num_font": font, "name_font": font, "line": {"color": RULE}, "label_position": "low"}
    chart.set_x_axis(axis | {"name": "Months played", "min": 0, "num_format": GENERAL})
    chart.set_y_axis(
        axis | {"num_format": numbers, "major_gridlines": {"visible": True, "line": {"color": RULE}}}
    )
    chart.set_title({"name": title, "name_font": {"size": 13, "color": NAVY}})
    chart.set_legend({"none": True})
    chart.set_chartarea({"border": {"color": RULE}})
    chart.set_size(CHART_SIZE)
    return chart


def _picture_sheet(book: Book, name: str, tab: str) -> Sheet:
    """A title over the legend in column A, and a narrow column B whose contents do not show."""
    sheet = book.sheet(name, tab)
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 22, book.format(LEGEND))
    sheet.set_column(1, 1, 1.5, book.format(num_format=";;;"))
    sheet.set_row(0, 30)
    put(sheet, 0, 0, name, book.format(TITLE, indent=1))
    return sheet


def _colour_legend(book: Book, sheet: Sheet, top: int, bottom: int) -> None:
    for mark, fill in FILLS.items():
        look = {"bg_color": fill, "border": 1, "border_color": WHITE}
        book.highlight(sheet, (top, 0, bottom, 0), f'LEFT(A{top + 1},1)="{mark}"', look)
