"""Loot and land in Princes."""

from warledger_rules.events import Topic
from warledger_rules.month.field.conquest import taken
from warledger_rules.month.field.sacking import still_there
from warledger_rules.month.field.turns import refuse
from warledger_rules.month.state import Month
from warledger_rules.month.wording import counted
from warledger_rules.orders import Verb
from warledger_rules.prices import GOLD


def loot(month: Month) -> None:
    """It goes to whoever leads the force, which need not be the prince who pays for it."""
    for name, armies in still_there(month, Verb.PLUNDER).items():
        hex = month.hexes[name]
        share, hex.loot = hex.loot / len(armies), 0
        for army in armies:
            if not share:
                if name not in army.sacked:
                    refuse(month, army, f"{name} has no loot.")
                continue
            army.sacked.add(name)
            captain = army.force.led_by or army.realm
            month.post(captain, "Loot", GOLD, share)
            text = f"{army.name} took {counted(share, 'florin')} of loot in {name} for {captain}."
            for realm in sorted({captain, army.realm}):
                month.tell(realm, Topic.SACK, text, name)
            month.tell(hex.owner, Topic.SACK, f"Troops of {army.realm} looted {name}.", name)


def claim(month: Month) -> None:
    for name, armies in still_there(month, Verb.CONQUER).items():
        if len({army.realm for army in armies}) == 1:
            month.claims[name] = armies[0].realm
        else:
            for army in armies:
                refuse(month, army, "another realm claims the hex too.")


def annex(month: Month) -> None:
    """A claim holds if the realm's troops end the month there, with no enemy."""
    standing = month.by_hex()
    for name, realm in sorted(month.claims.items()):
        hex, here = month.hexes[name], standing.get(name, [])
        if any(army.realm == realm for army in here) and not month.enemies_among(realm, here):
            for told in filter(None, (realm, hex.owner)):
                month.tell(told, Topic.CONQUEST, taken(hex, realm), name)
            hex.owner, hex.breached = realm, False
        else:
            month.tell(
                realm, Topic.CONQUEST, f"The claim to {name} lapses: the realm does not hold it.", name
            )
