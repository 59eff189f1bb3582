"""Nothing that a realm cannot know changes one byte of its files."""

import random
from dataclasses import fields, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warledger.reports
from reports.campaigns import SEED, border_war, played, texts
from warledger.reports import knowledge, report_files
from warledger.reports.folder import file_stems
from warledger_rules.campaign import CUT, Force, Orders, Override, Recruitment, Unit
from warledger_rules.events import BattleLine, Entry, Events, LedgerLine, Step, Topic
from warledger_rules.house import Game
from warledger_rules.orders import HOLD


def files_of(realm, campaign, history):
    stem, files = file_stems(campaign.realms)[realm], report_files(campaign, history)
    return [files[stem + ending] for ending in (".html", ".md", "-orders.txt")]


def scramble(record, chance, hexes, keep):
    """Gives a new value to every field but those kept, so that a field added later is tried too."""
    for name in {each.name for each in fields(record)} - set(keep):
        value = getattr(record, name)
        if name in ("hex", "heading"):
            value = chance.choice(hexes)
        elif name in ("route", "train", "typed_train"):
            value = tuple(chance.choices(hexes, k=3))
        elif name == "supply":
            value = CUT
        elif name.endswith("order") or name.startswith("turn_"):
            value = None if value else HOLD
        elif isinstance(value, bool):
            value = not value
        elif isinstance(value, str):
            value += "?"
        else:
            value = (*value, "?") if type(value) is tuple else (value or 0) + chance.randint(1, 900)
        setattr(record, name, value)


def shuffled(records, chance):
    return dict(chance.sample(list(records.items()), len(records)))


def with_other_secrets(campaign, realm, chance):
    """The same campaign as far as the realm knows, and a different one in every other way."""
    other = campaign.copy()
    other.book = replace(other.book, seed=other.book.seed + chance.randint(1, 999))
    hexes = sorted(other.hexes) or [""]
    rival = chance.choice(sorted(set(other.realms) - {realm}))
    other.forces["A hidden host"] = Force("A hidden host", rival)
    other.orders["A hidden host"] = Orders("A hidden host")
    other.units["A hidden unit"] = Unit("A hidden unit", rival, "A hidden host")
    other.recruiting.insert(0, Recruitment("A hidden levy", rival))
    other.overrides.append(Override("Gold", realm, -5, "A plot"))
    for each in other.realms.values():
        if each.name != realm:
            scramble(each, chance, hexes, ["name"])
            each.enemies, each.liege = (realm,), realm
    for each in other.hexes.values():
        if each.owner != realm:
            scramble(each, chance, hexes, ["name", "terrain", "owner", "label"])
    for each in other.orders.values():
        if each.name in other.forces and other.forces[each.name].realm != realm:
            scramble(each, chance, hexes, ["name"])
    for each in (*other.forces.values(), *other.units.values(), *other.recruiting):
        if each.realm != realm:
            scramble(each, chance, hexes, ["name", "realm", "force", "status", "arrives"])
    other.units = {
        name: unit for name, unit in other.units.items() if unit.realm == realm or chance.random() < 0.8
    }
    for holder in ("realms", "units", "forces", "hexes", "orders"):
        setattr(other, holder, shuffled(getattr(other, holder), chance))
    return other


def with_other_history(campaign, history, realm, chance):
    month, hexes = campaign.date.plus(-1), sorted(campaign.hexes) or [""]
    rival = chance.choice(sorted(set(campaign.realms) - {realm}))
    fought = {(line.month, line.turn, line.hex) for line in history.battles if line.realm == realm}
    elsewhere = chance.choice([hex for hex in hexes if (month, 1, hex) not in fought])

    def mixed(lines, is_known, secrets):
        kept = [line for line in lines if is_known(line) or chance.random() < 0.5]
        for secret in secrets:
            kept.insert(chance.randint(0, len(kept)), secret)
        return kept

    return Events(
        ledger=mixed(
            history.ledger, lambda line: line.realm == realm, [LedgerLine(month, rival, "Spies", "Gems", 3)]
        ),
        chronicle=mixed(
            history.chronicle,
            lambda entry: entry.realm == realm,
            [
                Entry(month, 5, who, topic, chance.choice(hexes), realm)
                for who in ("", rival)
                for topic in Topic
            ],
        ),
        battles=mixed(
            history.battles,
            lambda line: (line.month, line.turn, line.hex) in fought,
            [
                BattleLine(month, 1, elsewhere, rival, Step.UNIT, realm, 9, realm),
                *(
                    BattleLine(when, turn + 5, hex, rival, Step.DIE, "", 6, "")
                    for when, turn, hex in sorted(fought)
                ),
            ],
        ),
    )


def keeps_secrets(campaign, history, chance):
    realm = chance.choice(sorted(campaign.realms))
    other = with_other_secrets(campaign, realm, chance), with_other_history(campaign, history, realm, chance)
    return files_of(realm, *other) == files_of(realm, campaign, history)


@pytest.mark.parametrize("game", Game)
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(1, 10**6), months=st.integers(0, 5), realms=st.integers(2, 5))
def test_what_a_realm_cannot_know_leaves_its_files_the_same(game, seed, months, realms):
    assert keeps_secrets(*played(game, seed, months, realms=realms), random.Random(seed))


@pytest.mark.parametrize("seed", [1, 2])
def test_the_crop_of_a_large_map_tells_no_secret(seed):
    assert keeps_secrets(*played(Game.COMBINED, seed, 2, 40, 30, 6, 60), random.Random(seed))


def whole_table(holder):
    return lambda share, whole: replace(
        share, campaign=replace(share.campaign, **{holder: getattr(whole.campaign, holder)})
    )


def whole_history(field):
    return lambda share, whole: replace(share, **{field: getattr(whole, field)})


@pytest.mark.parametrize(
    "leak",
    [
        *map(whole_table, ("units", "forces", "hexes", "recruiting")),
        *map(whole_history, ("ledger", "news", "scouting", "battles")),
    ],
)
def test_the_property_fails_when_something_leaks(leak, monkeypatch):
    assert keeps_secrets(*played(Game.COMBINED), random.Random(1))
    monkeypatch.setattr(
        warledger.reports, "shares", lambda whole: (leak(share, whole) for share in knowledge.shares(whole))
    )
    assert not keeps_secrets(*played(Game.COMBINED), random.Random(1))


def test_what_a_realm_knows_holds_no_secret_even_unprinted():
    campaign, history = played(Game.COMBINED)
    realm, chance = min(campaign.realms), random.Random(1)
    other = with_other_secrets(campaign, realm, chance), with_other_history(campaign, history, realm, chance)
    first, second = (
        next(knowledge.shares(knowledge.everything(*each))) for each in ((campaign, history), other)
    )
    assert first.campaign.book.seed == second.campaign.book.seed
    assert first == replace(second, campaign=replace(second.campaign, book=first.campaign.book))


@pytest.mark.parametrize(
    "secret", ["7,777", "Wolves", "Wolfpack", "Herons", "Bribes", "night march", "traitor", "theft to come"]
)
def test_the_gm_alone_reads_the_secrets(secret):
    files = texts(*border_war())
    assert secret in files["gm.html"]
    assert not any(secret in text for name, text in files.items() if name.startswith("Avon"))


def test_no_file_holds_the_dice_seed():
    assert not any(f"{SEED}" in text or f"{SEED:,}" in text for text in texts(*border_war()).values())
