"""A report as Markdown for a forum or Discord: lists in place of tables, cut into messages that fit."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache

from warledger.reports.document import (
    Block,
    Cell,
    Document,
    Figures,
    Form,
    Heading,
    Items,
    Map,
    Paragraph,
    Table,
    written,
)

LONGEST_MESSAGE = 1900
"""Discord takes 2,000 characters."""
LONGEST_LINE = 1500
BETWEEN_MESSAGES = "\n\n---\n\n"
FENCE = "```"
SELF_EVIDENT = ("Type", "Terrain", "Name", "Status", "Notes")
"""Columns whose values need no header in front of them."""

_MARKUP = re.compile(r"[\\`*_~|<\[\]#&$]|:(?=\S)|^[-+](?!\d)|^>")
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")
# A backslash stops neither a mention nor a bare link, nor works in a code block. A zero-width space does.
_MENTION_OR_FENCE = re.compile(r"(?<=@)|(?<=`)(?=`)")
_BARE_LINK = re.compile(r"(?<=www)(?=\.)|(?<=:)(?=//)", re.IGNORECASE)


def markdown(document: Document) -> str:
    passages = [[f"# {_plain(document.title)}", _plain(document.subtitle)]]
    passages += [list(_lines(block)) for block in document.summary]
    for section in document.sections:
        if body := [lines for block in section.blocks if (lines := list(_lines(block)))]:
            passages += [[f"## {_plain(section.title)}"], *body]
    return BETWEEN_MESSAGES.join(_messages(passages)) + "\n"


@lru_cache(maxsize=4096)
def _plain(cell: Cell) -> str:
    text = _BARE_LINK.sub("\u200b", _MENTION_OR_FENCE.sub("\u200b", " ".join(written(cell).split())))
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def _bold(cell: Cell) -> str:
    return f"**{_plain(cell)}**" if cell != "" else ""


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Heading(text):
            yield f"### {_plain(text)}"
        case Paragraph(text):
            yield from _wrapped(_plain(text))
        case Figures(figures):
            for label, value in figures:
                yield from _wrapped(f"- {_bold(label)}: {_plain(value)}")
        case Items(items, caption):
            above = f"*{_plain(caption)}*\n" if caption else ""  # one piece, so that no message ends with it
            for item in items:
                aside = f" ({_plain(item.aside)})" if item.aside else ""
                yield from _wrapped(f"{above}- {_bold(item.lead)}{aside}: {_plain(item.text)}")
                above = ""
        case Table(headers, rows):
            for row in rows:
                yield from _wrapped(_row(headers, row))
        case Form(text):
            yield from _fenced(_MENTION_OR_FENCE.sub("\u200b", text))
        case Map():
            pass


def _row(headers: Sequence[str], row: Sequence[Cell]) -> str:
    cells = [
        _plain(cell) if header in SELF_EVIDENT else f"{_plain(header)} {_plain(cell)}"
        for header, cell in zip(headers[1:], row[1:], strict=True)
        if cell != ""
    ]
    return f"- {_bold(row[0])}" + (f": {' · '.join(cells)}" if cells else "")


def _wrapped(line: str) -> list[str]:
    if len(line) <= LONGEST_LINE:
        return [line]
    return textwrap.wrap(line, LONGEST_LINE, break_long_words=False, break_on_hyphens=False)


def _fenced(text: str) -> Iterator[str]:
    """Code blocks that each fit a message. Each is one piece, as no message may end inside one."""
    block = FENCE
    for line in text.splitlines():
        if len(block) + len(line) > LONGEST_LINE:
            yield f"{block}\n{FENCE}"
            block = FENCE
        block += f"\n{line}"
    yield f"{block}\n{FENCE}"


def _messages(passages: list[list[str]]) -> Iterator[str]:
    message = headings = ""
    for lines in passages:
        if lines and lines[0].startswith("##"):
            headings += f"\n\n{lines[0]}"
            continue
        for number, line in enumerate(lines):
            piece = f"\n{line}" if number else f"{headings}\n\n{line}"
            if message and len(message) + len(piece) > LONGEST_MESSAGE:
                yield message.lstrip()
                message = ""
            message += piece
        headings = ""
    yield message.lstrip()
