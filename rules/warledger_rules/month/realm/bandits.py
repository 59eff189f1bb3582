"""Bandits, who come to realms that keep too little security."""

from collections import defaultdict

from warledger_rules.campaign import PATROL, Hex, Unit
from warledger_rules.dice import roll
from warledger_rules.events import Topic
from warledger_rules.month.field.conquest import defence_of
from warledger_rules.month.field.sacking import ravage
from warledger_rules.month.state import Month
from warledger_rules.rounding import figure, round_up

FINENESS = 10_000
"""Sides of the die that decides whether bandits come."""


def raid(month: Month) -> None:
    lands, standing = defaultdict(list), month.by_hex()
    for hex in month.hexes.values():
        lands[hex.owner].append(hex)
    units = month.units_by_realm()
    raided = {ruling.target for ruling in month.rulings.of_kind("Bandits")}
    for realm in month.realms:
        prey = [hex for hex in lands[realm] if hex.name not in standing and _tempting(month, hex)]
        if _bandits_come(month, realm, lands[realm], units[realm]) and prey:
            pick = roll(month.book.seed, month.dice_key("bandits", lands[realm][0].name), 2, len(prey))
            raided.add(prey[pick - 1].name)
    for hex in map(month.hexes.__getitem__, sorted(raided)):
        patrols = defence_of(month, [unit for unit in units.get(hex.owner, ()) if unit.status == PATROL])
        has_base = any(each.stronghold and not each.breached for each in lands[hex.owner])
        if not _tempting(month, hex):
            month.tell(
                "", Topic.BANDITS, f"Bandits pass {hex.name} by: it is guarded, or bled too dry.", hex.name
            )
        elif has_base and patrols and patrols >= hex.families * month.rules.bandit_strength:
            month.tell(hex.owner, Topic.BANDITS, f"The patrols drove bandits away from {hex.name}.", hex.name)
        else:
            ravage(month, hex, "Bandits")


def _tempting(month: Month, hex: Hex) -> bool:
    """Bandits never give a hex the last month of plunder, which would empty it."""
    walled = hex.stronghold > 0 and not hex.breached
    spent = hex.name in month.sacked or hex.plundered + 1 >= month.rules.plunder_months
    return hex.families > 0 and not walled and not spent


def _bandits_come(month: Month, realm: str, land: list[Hex], units: list[Unit]) -> bool:
    """Patrols, strongholds and troops at home give security. Those in a contested hex have other work."""
    need = round_up(sum(hex.families for hex in land) * month.rules.realm_security)
    guards = [
        unit
        for unit in units
        if unit.status == PATROL
        or (unit.in_arms and month.atlas.is_home(realm, month.armies[unit.force].hex))
    ]
    security = defence_of(month, guards) + sum(
        hex.stronghold for hex in land if not (hex.breached or hex.rival)
    )
    if security >= need:
        return False
    text = f"The realm has DR {figure(security)} at home and needs {figure(need)}, which invites bandits."
    month.tell(realm, Topic.BANDITS, text)
    if month.rulings.on("No bandits", realm):
        return False
    chance = month.rules.bandit_chance * (1 - security / need)
    return roll(month.book.seed, month.dice_key("bandits", land[0].name), sides=FINENESS) <= chance * FINENESS
