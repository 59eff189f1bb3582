"""Brings the docs' figures and reference tables up to date with the code: `python docs/refresh.py`.

A figure is a link to its house rule, `[0.6][joining_penalty]`. A table lies between `<!-- table NAME -->`
and `<!-- end -->`. A page under games/ takes both from the game that it is named for.
"""

import re
from fractions import Fraction
from pathlib import Path

from warledger.functions import FUNCTIONS
from warledger.native import untranslated
from warledger.schema import used_in
from warledger.schema.campaign import TABLES
from warledger.schema.declaration import LIVE, Role
from warledger.schema.history import HISTORIES, PROBLEMS
from warledger.schema.rulebook import CATALOGUES, RULES
from warledger.values import text_of
from warledger_rules.campaign import RULINGS
from warledger_rules.house import ALL, SETTINGS, Game, label
from warledger_rules.orders import FORCE_ORDERS, UNIT_ORDERS
from warledger_rules.rulebook import default_rulebook

DOCS = Path(__file__).parent
FIGURE = re.compile(r"\[([^\[\]]+)\]\[([a-z_]+)\]")
TABLE = re.compile(r"(<!-- table ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)
WHO = {Role.REQUIRED: "you, always", Role.OPTIONAL: "you", Role.KEPT: "the month", LIVE: "a formula"}


def markdown(headers, rows):
    lines = [headers, ["---"] * len(headers), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def number(value, as_percent=False):
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if as_percent:
        return f"{value * 100:g}%"
    return f"{value:g}" if round(value, 6) == value else str(Fraction(value).limit_denominator(100))


def games_of(games):
    return "all" if games == ALL else ", ".join(game for game in Game if game in games)


def house_rules(game):
    own = {name: setting for name, setting in SETTINGS.items() if game in setting.games}
    rows = [(label(name), number(s.default_in(game)), s.origin, s.meaning) for name, s in own.items()]
    links = "".join(f'[{name}]: #house-rules "{label(name)} ({s.origin})"\n' for name, s in own.items())
    return markdown(("Rule", "Default", "Origin", "Meaning"), rows) + "\n" + links


def catalogue(game, sheet):
    table = next(table for table in used_in(game, CATALOGUES) if table.sheet == sheet)
    entries = getattr(default_rulebook(game), table.holder).values()
    cells = {c.header: [table.cell(c, getattr(entry, c.field)) for entry in entries] for c in table.stored}
    used = {
        header: [text_of(value or None) for value in values]
        for header, values in cells.items()
        if any(values)
    }
    rare = [header for header, values in used.items() if len(used) > 12 and sum(map(bool, values)) < 4]
    also = ["; ".join(f"{h}: {used[h][at]}" for h in rare if used[h][at]) for at in range(len(entries))]
    shown = {header: values for header, values in used.items() if header not in rare}
    shown |= {"Also": also} if rare else {}
    return markdown(list(shown), zip(*shown.values(), strict=True))


def orders(usages):
    rows = [(f"`{f'{verb} {u.takes}'.strip()}`", u.meaning, games_of(u.games)) for verb, u in usages.items()]
    return markdown(("Order", "Does", "Games"), rows)


def overrides():
    rows = [(what, each.target, each.meaning, games_of(each.games)) for what, each in RULINGS.items()]
    return markdown(("What", "Target", "Does", "Games"), rows)


def columns():
    sections = []
    for table in (*TABLES, RULES, *CATALOGUES, *HISTORIES, PROBLEMS):
        games = {}
        for column in table.columns:
            line = (column.header, WHO[column.role], column.help)
            games[line] = games.get(line, frozenset()) | (column.games & table.games)
        rows = [(*line, games_of(used)) for line, used in games.items()]
        sections.append(
            f"### {table.sheet}\n\n{table.about}\n\n"
            + markdown(("Column", "Filled by", "Holds", "Games"), rows)
        )
    return "\n".join(sections)


def functions():
    def written(value):
        if isinstance(value, tuple):
            return "{" + ";".join(map(written, value)) + "}"
        return f'"{value}"' if isinstance(value, str) else number(value).replace("Yes", "TRUE")

    sections = []
    for name, function in sorted(FUNCTIONS.items()):
        result = function(*function.example)
        shown = (
            str(result).upper()
            if isinstance(result, bool)
            else text_of(result if isinstance(result, str) else round(result, 4))
        )
        sections.append(
            f"### {name}\n\n`{function.usage}`: {function.help}"
            + " **Not available as a native formula (Mac, web).**" * (name in untranslated())
            + "\n\n"
            + "".join(f"- `{each.name}`: {each.help}\n" for each in function.parameters)
            + f"\n`={name}({', '.join(map(written, function.example))})` gives `{shown}`\n"
        )
    return "\n".join(sections)


def refreshed(page):
    game = next((game for game in Game if game.lower() == page.stem), None)
    makers = {
        "house rules": lambda: house_rules(game),
        "force orders": lambda: orders(FORCE_ORDERS),
        "unit orders": lambda: orders(UNIT_ORDERS),
        "overrides": overrides,
        "columns": columns,
        "functions": functions,
    }

    def table(match):
        return match[1] + (makers[match[2]]() if match[2] in makers else catalogue(game, match[2])) + match[3]

    def figure(match):
        if game not in SETTINGS[match[2]].games:
            raise ValueError(f"{page.name}: {match[2]} is no rule of {game}")
        return f"[{number(SETTINGS[match[2]].default_in(game), match[1].endswith('%'))}][{match[2]}]"

    text = TABLE.sub(table, page.read_text(encoding="utf-8"))
    return FIGURE.sub(figure, text) if game else text


if __name__ == "__main__":
    for page in DOCS.rglob("*.md"):
        if (text := refreshed(page)) != page.read_text(encoding="utf-8"):
            page.write_text(text, encoding="utf-8")
            print(f"Refreshed {page.relative_to(DOCS)}")
