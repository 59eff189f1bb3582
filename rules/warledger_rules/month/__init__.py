"""Playing a month. `games.py` lists each game's phases, and is the place to start reading."""

from warledger_rules.campaign import Campaign
from warledger_rules.events import Events
from warledger_rules.month.games import PLAYBOOKS
from warledger_rules.month.state import Failure, Month


def advance(campaign: Campaign) -> tuple[Campaign, Events]:
    """The campaign a month later, and what happened. The one given is left as it was."""
    month = Month(campaign.copy(), PLAYBOOKS[campaign.book.game])
    for phase in month.playbook.phases:
        phase(month)
    return month.campaign, month.events


def rehearse(campaign: Campaign) -> list[Failure]:
    """The orders that fail even if no enemy interferes, each with its record in the campaign given."""
    month = Month(campaign.copy(), PLAYBOOKS[campaign.book.game], rehearsal=True)
    for phase in month.playbook.opening:
        phase(month)
    copy = month.campaign
    originals: dict[int, object] = dict(zip(map(id, copy.recruiting), campaign.recruiting, strict=True))
    originals.update((id(copy.units[name]), unit) for name, unit in campaign.units.items())
    originals.update((id(copy.forces[name]), force) for name, force in campaign.forces.items())
    originals.update((id(copy.orders[name]), orders) for name, orders in campaign.orders.items())
    return [
        each._replace(record=originals[id(each.record)])
        for each in month.failures
        if id(each.record) in originals
    ]
