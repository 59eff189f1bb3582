"""A month in a few lines: what happened, or what Preview expects."""

from collections import defaultdict

from warledger.schema.start import SUMMARY_LINES
from warledger_rules.campaign import Campaign
from warledger_rules.events import Entry, Events, Prospect, Step, Topic
from warledger_rules.prices import GOLD
from warledger_rules.rounding import figure

MOST_REALMS = 4
COUNTED = {
    Topic.MARCH: ("march", "marches"),
    Topic.RECRUITS: ("recruiting entry", "recruiting entries"),
    Topic.FAILED: ("failed order", "failed orders"),
}
HEADLINES = (
    Topic.FAILED,
    Topic.UNPAID,
    Topic.HUNGER,
    Topic.CONQUEST,
    Topic.SUPPLY,
    Topic.BANDITS,
    Topic.RECRUITS,
    Topic.UNITS,
)
WORRIES = {
    Topic.HUNGER: "Will go hungry or short",
    Topic.UNPAID: "Will not be able to pay",
    Topic.SUPPLY: "Supply",
    Topic.FAILED: "Orders that will fail",
}


def summarise(before: Campaign, events: Events) -> list[str]:
    entries = [entry for topic in HEADLINES for entry in _about(topic, events)]
    # Both realms hear of a conquest, first as a claim and then as a fact. The last word is enough.
    last_words = {each.hex if each.topic is Topic.CONQUEST else id(each): each for each in entries}
    news = [*_results(events), *map(_line, last_words.values())]
    room = SUMMARY_LINES - 2
    if len(news) > room:
        news[room - 1 :] = [f"... and {len(news) - room + 1:,} more in the Chronicle."]
    played = f"Played {before.date}: {_counts(events)}. It is now {before.date.plus(1)}."
    return [played, *news, *_treasuries(events)]


def forecast(before: Campaign, events: Events) -> list[str]:
    lines = [f"Preview of {before.date}: {_counts(events)}. Nothing is changed.", *_treasuries(events)]
    if events.prospects:
        lines += ["Battles:", *(f"  {_odds(prospect)}" for prospect in events.prospects)]
    for topic, heading in WORRIES.items():
        if entries := _about(topic, events):
            lines += [f"{heading}:", *(f"  {_line(entry)}" for entry in entries)]
    return lines


def _about(topic: Topic, events: Events) -> list[Entry]:
    return [entry for entry in events.chronicle if entry.topic is topic]


def _line(entry: Entry) -> str:
    return entry.text if entry.topic is Topic.CONQUEST or not entry.realm else f"{entry.realm}: {entry.text}"


def _counts(events: Events) -> str:
    battles = len({(line.turn, line.hex) for line in events.battles})
    counts = [(battles, ("battle", "battles"))]
    counts += [(len(_about(topic, events)), words) for topic, words in COUNTED.items()]
    return ", ".join(f"{count:,} {words[count > 1]}" for count, words in counts if count) or "a quiet month"


def _results(events: Events) -> list[str]:
    """How each battle went for its attacker, whose result is told first."""
    results: dict[tuple[int, str], str] = {}
    for line in events.battles:
        if line.step is Step.RESULT:
            results.setdefault((line.turn, line.hex), line.detail)
    return [f"Turn {turn}, hex {hex}: {result}" for (turn, hex), result in results.items()]


def _treasuries(events: Events) -> list[str]:
    change: defaultdict[str, float] = defaultdict(float)
    for line in events.ledger:
        change[line.realm] += line.amount * (line.resource == GOLD)
    shown = [
        f"{each.realm} {figure(each.gold)} ({'+' * (change[each.realm] >= 0)}{figure(change[each.realm])})"
        for each in events.standings[:MOST_REALMS]
    ]
    more = " ..." * (len(events.standings) > MOST_REALMS)
    return [f"Gold: {', '.join(shown)}{more}"] if shown else []


def _odds(prospect: Prospect) -> str:
    chances = f"win {prospect.win:.1%}, tie {prospect.tie:.1%}, loss {prospect.loss:.1%}"
    return f"Turn {prospect.turn}, hex {prospect.hex}: {prospect.side} against {prospect.enemy}: {chances}."
