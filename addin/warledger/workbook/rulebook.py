"""Reading a workbook's house rules, lists and dice seed."""

from dataclasses import replace
from typing import Any

from warledger.errors import Problem, gathering, require_none
from warledger.hosts import Host
from warledger.schema import used_in
from warledger.schema.declaration import Table
from warledger.schema.kinds import Known
from warledger.schema.rulebook import CATALOGUES, RULES, HouseRule, setting_kind
from warledger.schema.start import GAME, SEED, START_SHEET, VERSION
from warledger.values import is_blank, read
from warledger.workbook.records import read_names, read_records
from warledger.workbook.sheet import find, sheet_named
from warledger.workbook.start import Start, find_start, read_start
from warledger_rules.house import SETTINGS, Rules, label
from warledger_rules.names import catalogue
from warledger_rules.rulebook import STANDARD, Rulebook, default_rulebook


def read_rulebook(host: Host) -> Rulebook:
    """The rules that the workbook's formulas follow: its own, or the defaults if it is no campaign."""
    if not sheet_named(host, START_SHEET) or VERSION not in find_start(host).places:
        return STANDARD
    problems: list[Problem] = []
    book = examine_rulebook(host, read_start(host), problems)
    require_none(problems)
    return book


def examine_rulebook(host: Host, start: Start, problems: list[Problem]) -> Rulebook:
    """The rulebook, with defaults standing in for whatever has a problem."""
    book = default_rulebook(start.value(GAME))
    with gathering(problems):
        book = replace(book, seed=start.value(SEED))
    with gathering(problems):
        book = replace(book, rules=_house_rules(host, book, problems))
    for table in used_in(book.game, CATALOGUES):
        with gathering(problems):
            book = _with_list(host, table, book, problems)
    return book


def _house_rules(host: Host, book: Rulebook, problems: list[Problem]) -> Rules:
    sheet = find(host, RULES, Known(book), problems)
    rows: list[HouseRule] = read_records(sheet, Known(book), problems)
    names = {label(name): name for name in SETTINGS}
    values = {}
    for row, rule in zip(sheet.rows, rows, strict=True):
        if rule.name and not is_blank(rule.value):
            try:
                values[names[rule.name]] = read(setting_kind(SETTINGS[names[rule.name]]), rule.value, None)
            except ValueError as error:
                problems.append(sheet.problem(row, RULES.column("value"), f"{rule.name}: {error}"))
    return replace(book.rules, **values)


def _with_list(host: Host, table: Table, book: Rulebook, problems: list[Problem]) -> Rulebook:
    def holding(entries: list[Any]) -> Rulebook:
        changed: dict[str, Any] = {table.holder: catalogue(table.names, (e for e in entries if e.name))}
        return replace(book, **changed)

    sheet = find(host, table, Known(book), problems)
    names = read_names(sheet, Known(book), problems)
    named_only = holding([table.record(name) for name in names])  # an entry may name another of its list
    return holding(read_records(sheet, Known(named_only), problems, names))
