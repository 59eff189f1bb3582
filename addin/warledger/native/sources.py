"""The formulas that read one workbook's house rules, tables and dice seed."""

import re

from warledger.cells import column_letters, value_of
from warledger.errors import Problem, WorkbookError
from warledger.hosts import Host
from warledger.native.kinds import row_of, unless_blank
from warledger.native.notation import BAD, PREFIX, call, literal
from warledger.native.shapes import TABLES, as_list, first_entry
from warledger.schema import used_in
from warledger.schema.declaration import REQUIRED, Table
from warledger.schema.kinds import Known, Several
from warledger.schema.rulebook import REGIMENTS, RULES, UPGRADES, setting_kind
from warledger.schema.start import GAME, SEED
from warledger.values import Choice, HexPlace, Kind, Lookup, Number, Text, YesNo
from warledger.workbook.sheet import Sheet, find
from warledger.workbook.start import read_start
from warledger_rules.house import SETTINGS, label
from warledger_rules.rulebook import Rulebook, default_rulebook

SPARE_ROWS = 200
"""Read below a list that is not a spreadsheet table, and so does not grow by itself."""


class Sources:
    """Each method gives a formula, and adds to `definitions` the names that it needs."""

    def __init__(self, book: Rulebook, ranges: dict[tuple[str, str], str], seed: str) -> None:
        """`ranges` has the workbook's columns, by holder and field. `book` stands in for any other."""
        self._book, self._ranges, self._seed = book, ranges, seed
        self.definitions: dict[str, str] = {}
        for table in (REGIMENTS, UPGRADES):  # for the counterpart of `read_parts`
            for field in ("name", "aliases"):
                self._define(f"{table.holder}_{field}", self.column(table, field))

    def _define(self, name: str, *parameters_and_body: str) -> str:
        self.definitions[name] = call("LAMBDA", *parameters_and_body)
        return PREFIX + name

    def seed(self) -> str:
        return self._define("seed", self._read(self._seed, SEED.kind, BAD)) + "()"

    def rule(self, name: str) -> str:
        default = literal(getattr(self._book.rules, name))
        if (RULES.holder, "name") not in self._ranges:
            return default
        names, values = (self._ranges[RULES.holder, field] for field in ("name", "value"))
        # Another game's rule is seldom there at all, and a wildcard finds that out far sooner than stems.
        outline = literal("".join(f"*{word[:3]}" for word in name.split("_")) + "*")
        wanted = literal(label(name))
        by_stem = f"IF(ISNUMBER(XMATCH({outline}, {names}, 2)), _wl_row_by_stem({wanted}, {names}), {BAD})"
        row = f"IFERROR(XMATCH({wanted}, {names}), {by_stem})"
        cell = f'LET(at, {row}, IF(ISNUMBER(at), INDEX({values}, at, 1), ""))'
        return self._define(f"rule_{name}", self._read(cell, setting_kind(SETTINGS[name]), default)) + "()"

    def column(self, table: Table, field: str) -> str:
        column = table.column(field)
        cells = self._ranges.get((table.holder, field))
        if cells is None and (table.holder, "name") in self._ranges:
            cells = f'LEFT({self._ranges[table.holder, "name"]}&"", 0)'
        elif cells is None:
            entries = getattr(self._book, table.holder).values()
            shown = [table.cell(column, getattr(entry, field)) for entry in entries]
            cells = literal(["" if cell is None else cell for cell in shown])
        return cells

    def field(self, table: Table, field: str, entry: str) -> str:
        column, default = table.column(field), table.defaults[field]
        usual = as_list(map(literal, default)) if isinstance(default, tuple) else literal(default)
        if (table.holder, "name") in self._ranges and (table.holder, field) not in self._ranges:
            return usual
        row = f"entry-{first_entry(table.record)}"
        cell = f"INDEX({self.column(table, field)}, {row}, 1)"
        value = self._read(cell, column.kind, BAD if column.role is REQUIRED else usual)
        name = self._define(f"{table.holder}_{field}", "entry", f"IF({row}=0, {usual}, {value})")
        return call(name, entry)

    def _read(self, cell: str, kind: Kind, default: str) -> str:
        return unless_blank(cell, self.meaning(kind), default)

    def meaning(self, kind: Kind) -> str:
        """What `typed`, which is not blank, means as a value of that kind."""
        match kind:
            case Number(low, high, whole):
                return call("_wl_number", "typed", *map(literal, (low, high, whole)))
            case Choice(options=options):
                return call("_wl_choice", "typed", literal(options))
            case Several(each=Choice(options=options)):
                return call("_wl_choices", "typed", literal(options))
            case Lookup(holder):
                table = next(table for table in TABLES.values() if table.holder == holder)
                row = row_of("typed", self.column(table, "name"))
                if "aliases" in table.defaults:
                    keys = f"_wl_keys(_wl_aliases({self.column(table, 'aliases')}))"
                    row = f"IFERROR({row}, _wl_key_row(_wl_stem(_wl_text(typed)), {keys}))"
                return f"{first_entry(table.record)}+{row}"
        simple: dict[type, str] = {Text: "_wl_text", YesNo: "_wl_yes_no", HexPlace: "_wl_hex"}
        return call(simple[type(kind)], "typed")


def sources_of(host: Host, seed_is_named: bool) -> Sources:
    """Raises WorkbookError if a table or a column that the game needs cannot be found."""
    start = read_start(host)
    book = default_rulebook(start.value(GAME))
    problems: list[Problem] = []
    ranges: dict[tuple[str, str], str] = {}
    for table in used_in(book.game, (RULES, *TABLES.values())):
        sheet = find(host, table, Known(book), problems)
        ranges |= {(table.holder, column.field): _cells(sheet, at) for column, at in sheet.columns.items()}
    if problems:
        raise WorkbookError(problems)
    start.value(SEED)  # raises if its label is gone
    row, column = start.places[SEED]
    return Sources(book, ranges, SEED.name if seed_is_named else _address(start.name, column, row, row))


def _cells(sheet: Sheet, column: int) -> str:
    if sheet.declared and sheet.declared.area.bottom == sheet.bottom:
        header = str(value_of(sheet.cell(sheet.header, column)))
        if re.fullmatch(r"\w+( \w+)*", header):
            return f"{sheet.declared.name}[{header}]"
    return _address(sheet.name, column, sheet.header + 1, sheet.bottom + SPARE_ROWS)


def _address(sheet: str, column: int, top: int, bottom: int) -> str:
    letters = column_letters(column)
    return f"'{sheet}'!${letters}${top}" + (f":${letters}${bottom}" if bottom > top else "")
