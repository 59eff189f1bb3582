"""A report as one web page that needs nothing else: no script, font or picture from anywhere."""

import re
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from io import BytesIO

from warledger.reports.document import (
    Block,
    Cell,
    Document,
    Figures,
    Form,
    Heading,
    Item,
    Items,
    Map,
    Paragraph,
    Table,
    written,
)
from warledger.reports.hexmap import draw_map

WIDEST_ON_A_PHONE = 4
"""Columns. There, each row of a wider table becomes a card."""

_LONG_WORD = re.compile(r"\S{20}")
_OPENING = """\
<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · {subtitle}</title>
<style>
{style}</style>
</head>
<body>
<header><h1>{title}</h1><p>{subtitle}</p></header>
<nav>{contents}</nav>
<main>"""


def page(document: Document) -> bytes:
    """Encoded line by line: as one text, the GM's page of a huge campaign would be held four times over."""
    written = BytesIO()
    written.writelines(f"{line}\n".encode() for line in _lines(document))
    return written.getvalue()


def _lines(document: Document) -> Iterator[str]:
    sections = {section.title.lower().replace(" ", "-"): section for section in document.sections}
    yield _OPENING.format(
        title=escape(document.title),
        subtitle=escape(document.subtitle),
        style=files(__package__).joinpath("page.css").read_text(encoding="utf-8"),
        contents="".join(
            f'<a href="#{anchor}">{escape(each.title)}</a>' for anchor, each in sections.items()
        ),
    )
    yield from (line for block in document.summary for line in _markup(block))
    for anchor, section in sections.items():
        yield f'<section id="{anchor}"><h2>{escape(section.title)}</h2>'
        yield from (line for block in section.blocks for line in _markup(block))
        yield "</section>"
    yield "</main>\n</body>\n</html>"


def _markup(block: Block) -> Iterator[str]:
    match block:
        case Heading(text):
            yield f"<h3>{escape(text)}</h3>"
        case Paragraph(text):
            yield f"<p>{escape(text)}</p>"
        case Figures(figures):
            yield '<dl class="figures">'
            for label, value in figures:
                yield f"<div><dt>{escape(label)}</dt><dd>{escape(written(value))}</dd></div>"
            yield "</dl>"
        case Items(items, caption):
            if caption:
                yield f"<h4>{escape(caption)}</h4>"
            yield from ('<ul class="items">', *map(_item, items), "</ul>")
        case Table():
            yield from _table(block)
        case Map(knowledge):
            yield from draw_map(knowledge)
        case Form(text):
            yield f"<pre>{escape(text)}</pre>"


def _item(item: Item) -> str:
    opening = '<li class="stressed">' if item.stressed else "<li>"
    return (
        f"{opening}<b>{escape(item.lead)}</b> <span>{escape(item.text)}</span> "
        f"<small>{escape(item.aside)}</small></li>"
    )


def _cell(cell: Cell) -> str:
    """A table keeps words whole, so one that is too long for any column is marked as breakable."""
    text = written(cell)
    return f"<span>{escape(text)}</span>" if _LONG_WORD.search(text) else escape(text)


def _table(table: Table) -> Iterator[str]:
    cards = len(table.headers) > WIDEST_ON_A_PHONE
    kinds = [
        ' class="number"' if any(not isinstance(cell, str) for cell in column) else ""
        for column in zip(*table.rows, strict=True)
    ]
    headers = list(zip(kinds, map(escape, table.headers), strict=True))
    openings = [f'<td{kind} data-of="{header}">' if cards else f"<td{kind}>" for kind, header in headers]
    layout = ("cards" if cards else "narrow") + (" totalled" if table.totalled else "")
    yield f'<div class="table"><table class="{layout}">'
    yield f"<thead><tr>{''.join(f'<th{kind}>{header}</th>' for kind, header in headers)}</tr></thead><tbody>"
    for first, *others in table.rows:
        cells = (
            "<td></td>" if cell == "" else f"{opening}{_cell(cell)}</td>"
            for opening, cell in zip(openings[1:], others, strict=True)
        )
        yield f"<tr><th>{_cell(first)}</th>{''.join(cells)}</tr>"
    yield "</tbody></table></div>"
