"""What the add-in's WarledgerSurvey says of every sheet, in one call."""

from dataclasses import dataclass

from warledger.calculator.references import area_of
from warledger.cells import CellError
from warledger.hosts import TableArea

_ERRORS = {
    2000: "#NULL!",
    2007: "#DIV/0!",
    2015: "#VALUE!",
    2023: "#REF!",
    2029: "#NAME?",
    2036: "#NUM!",
    2042: "#N/A",
    2045: "#SPILL!",
    2050: "#CALC!",
}


@dataclass(frozen=True)
class SheetSurvey:
    last_row: int
    last_column: int
    has_formulas: bool
    filtered: bool
    protected: bool
    errors: dict[tuple[int, int], CellError]
    """Listed on a Mac only, where they do not come with the values."""
    tables: list[TableArea]


class Surveyed:
    """The part of a host that a survey answers."""

    _survey: dict[str, SheetSurvey]

    def sheets(self) -> list[str]:
        return list(self._survey)

    def tables(self, sheet: str) -> list[TableArea]:
        return self._survey[sheet].tables

    def last_row(self, sheet: str) -> int:
        return self._survey[sheet].last_row


def cell_error(number: int) -> CellError:
    """From VBA's number for it, or from COM's, which has the same low word."""
    return CellError(_ERRORS.get(number & 0xFFFF, "#N/A"))


def read_survey(text: str) -> dict[str, SheetSurvey]:
    """No sheet's name can hold the * before each sheet, or the / between its parts."""
    sheets = {}
    for sheet in text.split("*")[1:]:
        name, used, flags, faults, *tables = sheet.split("/")
        area = area_of(used)
        has_formulas, filtered, protected = (flag == "1" for flag in flags)
        triples = (map(int, fault.split(",")) for fault in faults.split())
        errors = {(row, column): cell_error(number) for row, column, number in triples}
        sheets[name] = SheetSurvey(
            area.bottom, area.right, has_formulas, filtered, protected, errors, list(map(_table, tables))
        )
    return sheets


def _table(text: str) -> TableArea:
    name, cells, totals = text.split(",")
    area = area_of(cells)
    return TableArea(name, area._replace(bottom=area.bottom - int(totals)), totals == "1")
