"""The ranges that follow a table as it grows or shrinks: its own, filters, dropdowns and colour rules."""

from collections.abc import Collection, Iterator

from lxml import etree

from warledger.calculator.references import area_of, area_text
from warledger.cells import Area
from warledger.hosts import TableArea
from warledger.hosts.file.markup import MAIN, Element


def table_area(table: Element) -> TableArea:
    area, totals = area_of(table.get("ref", "")), int(table.get("totalsRowCount", 0))
    name = table.get("displayName") or table.get("name", "")
    return TableArea(name, area._replace(bottom=area.bottom - totals), bool(totals))


def resize_table(table: Element, new: TableArea) -> None:
    old = table_area(table)
    table.set("ref", area_text(new.area._replace(bottom=new.area.bottom + old.totals)))
    for sorting in table.iter(f"{MAIN}sortState", f"{MAIN}sortCondition"):
        area = area_of(sorting.get("ref", ""))
        sorting.set("ref", area_text(area._replace(bottom=max(new.area.bottom, area.top))))
    for buttons in table.iterfind(f"{MAIN}autoFilter"):
        buttons.set("ref", area_text(new.area))


def name_columns(table: Element, headers: list[str]) -> None:
    """Excel takes a table whose column names differ from its header cells for damage."""
    columns = table.findall(f"{MAIN}tableColumns")[0]
    del columns[len(headers) :]
    while len(columns) < len(headers):
        unused = max(int(column.get("id", 0)) for column in columns) + 1
        etree.SubElement(columns, f"{MAIN}tableColumn", id=str(unused))
    for column, header in zip(columns, headers, strict=True):
        column.set("name", header)
    columns.set("count", str(len(columns)))


def _followed(cells: str, old: Area, bottom: int) -> Iterator[str]:
    for text in cells.split():
        area = area_of(text)
        within = area.left <= old.right and area.right >= old.left
        reaches = area.bottom == old.bottom or area.top <= old.bottom < area.bottom < bottom
        if not (within and reaches):
            yield text
        elif area.top <= bottom:
            yield area_text(area._replace(bottom=bottom))
        else:
            yield text


def follow_rows(frame: Element, old: Area, bottom: int) -> None:
    """Moves the foot of each range that ends with the rows of `old` to the row `bottom`."""
    for rule in frame.iter("{*}dataValidation", "{*}conditionalFormatting", f"{MAIN}ignoredError"):
        if cells := rule.get("sqref"):
            rule.set("sqref", " ".join(_followed(cells, old, bottom)))
        for extension in rule.iterfind("{*}sqref"):
            extension.text = " ".join(_followed(extension.text or "", old, bottom))
    for buttons in frame.iterfind(f"{MAIN}autoFilter[@ref]"):
        buttons.set("ref", " ".join(_followed(buttons.get("ref", ""), old, bottom)))


def cover(frame: Element, cells: Collection[tuple[int, int]]) -> None:
    """Widens the stated size of the sheet, which some readers trust."""
    rows, columns = {row for row, _ in cells}, {column for _, column in cells}
    for dimension in frame.iterfind(f"{MAIN}dimension"):
        top, left, bottom, right = area_of(dimension.get("ref", "A1"))
        area = Area(min(top, *rows), min(left, *columns), max(bottom, *rows), max(right, *columns))
        dimension.set("ref", area_text(area))
