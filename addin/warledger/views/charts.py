"""The Charts sheet: the legend, and the block of figures that its two charts are drawn from."""

from collections.abc import Iterable
from itertools import cycle
from math import ceil

from warledger.cells import Cell
from warledger.hosts import Host, SheetEdit
from warledger.views.palette import BANNERS
from warledger_rules.dates import Date
from warledger_rules.events import Standing

CHARTS_SHEET = "Charts"
MOST_REALMS = 2 * len(BANNERS)
"""Of more realms, the charts show those with the most men. The second eight have dashed lines."""
MOST_POINTS = 120
"""Of more months, the charts show every second one, or every third, and always the latest."""
CAPTION = (1, 3)
LEGEND_TOP, LEGEND = 3, 1
HEADER = 24
MONTH, PLAYED, FIRST_REALM = 1, 3, 4
"""Columns of the block. Each realm has two: its gold, and then its men."""
WIDTH = FIRST_REALM + 2 * MOST_REALMS - 1

Cells = dict[tuple[int, int], Cell]


def chart_edit(host: Host, standings: Iterable[Standing]) -> SheetEdit:
    """Writes the standings, which may come in any order, over those that were there."""
    erased: Cells = {(LEGEND_TOP + at, LEGEND): None for at in range(MOST_REALMS)}
    for row, cells in enumerate(host.read(CHARTS_SHEET, HEADER, HEADER + 1 + MOST_POINTS), HEADER):
        erased |= {(row, column): None for column, cell in enumerate(cells[:WIDTH], 1) if cell is not None}
    return SheetEdit(CHARTS_SHEET, cells=erased | chart_cells(standings))


def chart_cells(standings: Iterable[Standing]) -> Cells:
    by_month: dict[Date, dict[str, Standing]] = {}
    for standing in standings:
        by_month.setdefault(standing.month, {})[standing.realm] = standing
    if not by_month:
        return {CAPTION: "The lines appear once a month has been played."}
    months = sorted(by_month)
    latest = {realm: standing for month in months for realm, standing in by_month[month].items()}
    realms = sorted(sorted(latest, key=lambda realm: (-(latest[realm].men or 0), realm))[:MOST_REALMS])
    cells = _headings(realms)
    cells[CAPTION] = " to ".join(dict.fromkeys(map(str, (months[0], months[-1])))) + (
        f": the {MOST_REALMS} realms with the largest armies" if len(latest) > MOST_REALMS else ""
    )
    shown = months[:: -ceil(len(months) / MOST_POINTS)][::-1]
    for row, month in enumerate(shown, HEADER + 2):
        cells[row, MONTH] = str(month)
        cells[row, PLAYED] = 12 * (month.year - months[0].year) + month.month - months[0].month + 1
        for at, realm in enumerate(realms):
            if found := by_month[month].get(realm):
                cells[row, FIRST_REALM + 2 * at], cells[row, FIRST_REALM + 2 * at + 1] = found.gold, found.men
    return cells


def _headings(realms: list[str]) -> Cells:
    cells: Cells = {(HEADER + 1, MONTH): "Month", (HEADER + 1, PLAYED): "Played"}
    for at, (realm, banner) in enumerate(zip(realms, cycle(BANNERS))):
        name, column = f"{banner.mark} {realm}", FIRST_REALM + 2 * at
        cells[LEGEND_TOP + at, LEGEND] = name + (" (dashed)" if at >= len(BANNERS) else "")
        cells[HEADER, column] = name
        cells[HEADER + 1, column], cells[HEADER + 1, column + 1] = "Gold", "Men"
    return cells
