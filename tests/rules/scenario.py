"""Reading and playing the plain-text scenarios. Their format is in scenarios/README.md."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from rules.position import (
    opening_position,
    problems,
    read_cells,
    row_named,
    set_cells,
    split_cell,
    table_named,
)
from warledger.schema.rulebook import setting_kind
from warledger.values import Month
from warledger_rules.campaign import Force, Orders
from warledger_rules.events import Step, Topic
from warledger_rules.house import SETTINGS, Game, label
from warledger_rules.month import advance

RULE_NAMES = {label(name): name for name in SETTINGS}


@dataclass
class Scenario:
    file: str
    title: str
    game: Game
    lines: list[str] = field(default_factory=list)

    def __str__(self):
        return f"{self.file}: {self.title} ({self.game})"


def read_scenarios():
    scenarios = []
    for path in sorted(Path(__file__).with_name("scenarios").glob("*.txt")):
        games, current = [], []
        for line in map(str.strip, path.read_text(encoding="utf-8").splitlines()):
            if line.startswith("Games: "):
                games = [Game(name) for name in line.removeprefix("Games: ").split(", ")]
            elif line.startswith("== "):
                current = [Scenario(path.stem, line.removeprefix("== "), game) for game in games]
                scenarios += current
            elif line and not line.startswith("#"):
                for scenario in current:
                    scenario.lines.append(line)
    return scenarios


SCENARIOS = read_scenarios()


def play(scenario, amend=lambda book: book):
    """Fails at the first outcome that is not as stated. `amend` changes the rules that the months follow."""
    campaign, tried, events, refusals = opening_position(scenario.game), [], None, []
    for line in scenario.lines:
        if match := re.fullmatch(r"Advance ?(\d*)", line):
            assert not refusals
            for _ in range(int(match[1] or 1)):
                campaign, events = _advance(campaign, tried, amend)
                refusals += [entry.text for entry in events.chronicle if entry.topic is Topic.FAILED]
                tried = []
        elif line.startswith("-> Refused: "):
            others = [text for text in refusals if line.removeprefix("-> Refused: ") not in text]
            assert others != refusals, line
            refusals = others
        elif line.startswith("-> "):
            holds, found = _outcome(campaign, events, line.removeprefix("-> ").removeprefix("Not "))
            assert holds != line.startswith("-> Not "), f"{line}\nfound: {found}"
        elif line.startswith("Try "):
            tried.append(line.removeprefix("Try "))
        else:
            set_up(campaign, line)
    assert not refusals


def _advance(campaign, tried, amend):
    with_tries = campaign.copy()
    for line in tried:
        set_up(with_tries, line)
    assert problems(with_tries) == []
    after, events = advance(replace(with_tries, book=amend(campaign.book)))
    if tried:
        without, plain_events = advance(replace(campaign, book=after.book))
        for holder in ("realms", "units", "forces", "hexes"):
            assert getattr(after, holder) == getattr(without, holder)
        assert (events.ledger, events.battles) == (plain_events.ledger, plain_events.battles)
        assert any(entry.topic is Topic.FAILED for entry in events.chronicle)
    return replace(after, book=campaign.book), events


def set_up(campaign, line):
    head, cells = line.split(": ", 1)
    sheet, _, name = head.partition(" ")
    if sheet.endswith("'s"):
        _raise_units(campaign, sheet.removesuffix("'s"), name, cells)
    elif sheet in ("Rules", "Start"):
        for cell in cells.split("; "):
            _set_rule(campaign, *split_cell(cell, [*RULE_NAMES, "Date", "Dice seed"]))
    else:
        if sheet == "Orders":
            cells = "; ".join(f"Turn {turn} {order}" for turn, order in enumerate(cells.split("; "), 1))
        elif sheet == "Overrides" and "Reason" not in cells:
            cells += "; Reason a whim"
        table = table_named(sheet, campaign.book.game)
        set_cells(campaign, table, name, read_cells(campaign, table, cells))


def _raise_units(campaign, realm, where, units):
    force, _, hex = where.partition(" at ")
    if hex:
        campaign.forces[force], campaign.orders[force] = Force(force, realm, hex), Orders(force)
    for name, men, kind in re.findall(r"(\w[^(,]*) \((\d*) ?(.+?)\)", units):
        cells = f"Realm {realm}; Type {kind}" + f"; Men {men}" * bool(men) + f"; Force {force}" * bool(hex)
        set_up(campaign, f"Roster {name}: {cells}")


def _set_rule(campaign, header, text):
    book = campaign.book
    if header == "Date":
        campaign.date = Month().read(text, None)
    elif header == "Dice seed":
        campaign.book = replace(book, seed=int(text))
    else:
        name = RULE_NAMES[header]
        assert book.game in SETTINGS[name].games, f"{book.game} has no rule {header}"
        value = setting_kind(SETTINGS[name]).read(text, None)
        campaign.book = replace(book, rules=replace(book.rules, **{name: value}))


def _outcome(campaign, events, line):
    """Whether the line is true, and what there was to judge it by."""
    if line == "No battle":
        return not events.battles, events.battles
    head, stated = line.split(": ", 1)
    word, _, name = head.partition(" ")
    if name == "hears":
        texts = [entry.text for entry in events.chronicle if entry.realm == word.removeprefix("GM")]
        return any(stated in text for text in texts), texts
    if word == "Account":
        texts = [line.detail for line in events.battles]
        return any(stated in text for text in texts), texts
    if word in list(Step):
        amounts = [line.amount for line in events.battles if (line.step, line.subject) == (word, name)]
        return float(stated) in amounts, amounts
    if word == "Ledger":
        totals = {(line.item, line.resource): line.amount for line in events.ledger if line.realm == name}
        posts = [cell.rsplit(" ", 2) for cell in stated.split("; ")]
        return all(_near(totals.get((item, of), 0), float(amount)) for item, amount, of in posts), totals
    table = table_named(word, campaign.book.game)
    record, values = row_named(campaign, table, name), read_cells(campaign, table, stated)
    found = {field: getattr(record, field) for field in values}
    return all(_near(found[field], value) for field, value in values.items()), found


def _near(found, stated):
    return abs(found - stated) < 1e-4 if isinstance(stated, float) and found is not None else found == stated
