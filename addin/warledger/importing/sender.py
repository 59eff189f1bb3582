"""Whose orders a source holds, and whether they are for the coming month."""

import re
from pathlib import Path

from warledger.importing.lines import Letter
from warledger.importing.rows import Remarks, Spot, Typed
from warledger.schema.campaign import ORDERS, REALM, ROSTER
from warledger.schema.kinds import Known
from warledger.values import Month, is_blank, text_of
from warledger_rules.campaign import Campaign
from warledger_rules.names import fold


def sender(
    letter: Letter, source: Path, realm: str | None, campaign: Campaign, known: Known, remarks: Remarks
) -> str:
    """A player can type any realm's name, so the GM's word, or else the file's name, must agree with it."""
    claims = [claim for claim in letter.realms if not is_blank(claim.value)]
    if realm is not None:
        claims.insert(0, Typed(realm, Spot("--realm")))
    claims = claims or _first_owner(letter, campaign, known)
    names = [remarks.read(REALM, claim, known) for claim in claims]
    if None in names:
        remarks.stop_if_in_doubt()
    on_file = _realms_in(source.stem, campaign) if realm is None else []
    if not names and len(on_file) != 1:
        first = letter.rows[0].name
        cause = f'no realm has "{text_of(first.value)[:80]}", and nothing says whose orders these are. '
        remarks.stop(first.spot, cause + 'Check the spelling, or add a line "Realm:" with its name.')
    whose: str = [*names, *on_file][0]
    for claim, name in zip(claims, names, strict=True):
        if name != whose:
            remarks.doubt(
                claim.spot, f"this says {name}, but the orders are {whose}'s. Ask the player who sent them."
            )
    if on_file and whose not in on_file:
        remarks.doubt(
            claims[0].spot,
            f"these are orders for {whose}, in a file named after {on_file[0]}. "
            f"If {whose}'s player did send them, rename the file.",
        )
    if {*names} - {whose}:
        remarks.stop_if_in_doubt()
    return whose


def _first_owner(letter: Letter, campaign: Campaign, known: Known) -> list[Typed]:
    for row in letter.rows:
        name = text_of(row.name.value)
        if row.table.sheet == ORDERS.sheet and (force := campaign.forces.get(known.get("force", name) or "")):
            return [Typed(force.realm, row.name.spot)]
        if row.table.sheet == ROSTER.sheet and (unit := campaign.units.get(known.get("unit", name) or "")):
            return [Typed(unit.realm, row.name.spot)]
    return []


def _realms_in(file_name: str, campaign: Campaign) -> list[str]:
    """`north-mark-orders` names North Mark, and not a realm called Mark."""

    def words(text: str) -> str:
        return " " + " ".join(re.findall(r"[^\W_]+", fold(text))) + " "

    found = [name for name in campaign.realms if words(name).strip() and words(name) in words(file_name)]
    return [name for name in found if not any(words(name) in words(other) != words(name) for other in found)]


def check_month(letter: Letter, campaign: Campaign, known: Known, remarks: Remarks) -> None:
    for typed in letter.months:
        if (month := remarks.read(Month(), typed, known)) and month != campaign.date:
            remarks.doubt(
                typed.spot,
                f"these orders are for {month}, and the coming month is {campaign.date}. "
                "Ask for this month's, or correct this if they still stand.",
            )
    remarks.stop_if_in_doubt()
