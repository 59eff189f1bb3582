"""The life of a Recruiting row in every game: paid or refused, and later arrived."""

from collections.abc import Callable
from dataclasses import astuple

from warledger_rules.campaign import ARRIVED, PAID, REFUSED, Recruitment, Unit
from warledger_rules.events import Topic
from warledger_rules.month.state import Month, Refusal
from warledger_rules.names import fold

Step = Callable[[Month, Recruitment], str]
"""Does what is due for the row and says what that was, or raises Refusal."""


def requests(month: Month, state: str) -> list[Recruitment]:
    """In an order that the rows' own order has no part in."""
    rows = [each for each in month.campaign.recruiting if each.state == state]
    return sorted(rows, key=lambda each: [str(value) for value in astuple(each)])


def unit_named(month: Month, request: Recruitment) -> Unit | None:
    unit = month.campaign.units.get(month.unit_names.get(fold(request.unit), ""))
    if unit and unit.realm != request.realm:
        raise Refusal("that name is taken. Choose another.")
    return unit


def take_order(month: Month, request: Recruitment, pay: Step) -> None:
    try:
        request.result = pay(month, request)
    except Refusal as refusal:
        request.state, request.result = REFUSED, f"{month.date}: {refusal}"
        month.fail(request, "unit", request.realm, f"Recruiting for {request.unit}", refusal)
    else:
        request.state = PAID
        if request.arrives and request.arrives > month.date:
            month.tell(
                request.realm, Topic.RECRUITS, f"{request.unit}: {request.result} Due {request.arrives}."
            )


def take_delivery(month: Month, request: Recruitment, deliver: Step) -> None:
    """What is paid for is never lost: if it cannot arrive, it waits."""
    if request.arrives is None or request.arrives <= month.date:
        try:
            request.result, request.state, request.arrives = deliver(month, request), ARRIVED, month.date
        except Refusal as refusal:
            request.result = f"The recruits wait: {refusal}"
        month.tell(request.realm, Topic.RECRUITS, f"{request.unit}: {request.result}")
