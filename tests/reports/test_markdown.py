"""The Markdown, as a forum's renderer and Discord would take it."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from reports.campaigns import border_war, played, texts
from warledger.hosts.file import open_file
from warledger.importing import import_file
from warledger.reports.document import Document, Form, Heading, Item, Items, Paragraph, Section, Table
from warledger.reports.markdown import markdown
from warledger.template import new_workbook
from warledger.workbook.reading import read_workbook
from warledger_rules.campaign import Unit
from warledger_rules.house import Game
from warledger_rules.names import tidy

FORUM = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def as_read(text):
    """The kinds of markup that a forum finds, and the words that it shows."""
    tokens = [each for token in FORUM.parse(text) for each in token.children or [token]]
    return [token.type for token in tokens if token.type != "text"], tidy(
        " ".join(each.content for each in tokens)
    )


def everywhere(text):
    blocks = [
        Heading(text),
        Paragraph(text),
        Items([Item(text, text, text)]),
        Table(["Unit", "Type"], [[text, text]]),
        Form(f"Unit: {text}\n{text}"),
    ]
    return markdown(Document(text, text, [], [Section(text, blocks)]))


@settings(max_examples=300, derandomize=True, database=None)
@given(st.text("ab1 \\`*_~|<>[]()#&!@:/.+-=;", min_size=1, max_size=12).map(tidy).filter(bool))
@example("<script>alert(1)</script>")
@example("=1+1")
@example("[x](y) ![x](y) &amp;")
@example("```")
@example("===")
@example("1. a")
def test_any_name_stays_plain_text(name):
    (kinds, words), (plain_kinds, plain_words) = as_read(everywhere(name)), as_read(everywhere("NAME"))
    assert kinds == plain_kinds
    assert words == plain_words.replace("NAME", name)


@pytest.mark.parametrize("live", ["@everyone", "@here", "<@123>", "https://example.org", "www.example.org"])
def test_a_name_calls_nobody_and_links_nowhere(live):
    campaign, history = border_war()
    campaign.units[live] = Unit(live, "Avon", "Vanguard", "Archer")
    report, form = texts(campaign, history)["Avon.md"].split("## Order form")
    assert live in as_read(report)[1]
    assert live not in report.replace("\\", "")
    assert "@" not in form.replace("@\u200b", "")


@pytest.mark.parametrize("game", Game)
def test_each_message_fits_discord_and_stands_alone(game):
    files = texts(*played(game, units=240))
    name = next(name for name in files if name.endswith(".md"))
    messages = files[name].split("\n\n---\n\n")
    assert len(messages) > 2
    for message in messages:
        assert len(message) <= 2000
        assert message.count("```") % 2 == 0
        assert not message.splitlines()[-1].startswith(("#", "*"))
    assert "table_open" not in as_read(files[name])[0]
    form = "".join(token.content for token in FORUM.parse(files[name]) if token.type == "fence")
    assert form == files[name.replace(".md", "-orders.txt")]


def test_a_form_copied_from_the_markdown_can_be_imported(tmp_path):
    campaign, history = border_war()
    campaign.units["@every```one"] = Unit("@every```one", "Avon", "Vanguard", "Archer")
    form = "".join(
        each.content for each in FORUM.parse(texts(campaign, history)["Avon.md"]) if each.type == "fence"
    )
    (tmp_path / "reply.txt").write_text(form.replace("\nOrder:", "\nOrder: Disband", 1), encoding="utf-8")
    new_workbook(tmp_path / "war.xlsx", campaign, "libreoffice")
    with open_file(tmp_path / "war.xlsx") as host:
        import_file(host, tmp_path / "reply.txt")
        assert str(read_workbook(host).campaign.units["@every```one"].order) == "Disband"


def test_a_very_long_line_is_cut_between_words():
    text = markdown(Document("Avon", "June", [Paragraph("word " * 2000)], []))
    assert max(map(len, text.split("\n\n---\n\n"))) <= 2000
    assert text.count("word") == 2000
