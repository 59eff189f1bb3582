"""This month's overrides, for the rules to ask about."""

from collections import defaultdict

from warledger_rules.campaign import Campaign, Override


class Rulings:
    def __init__(self, campaign: Campaign) -> None:
        due = [each for each in campaign.overrides if not each.closed and each.month in (None, campaign.date)]
        self.due = sorted(due, key=lambda o: (o.what, o.target, -(o.turn or 0), o.value or 0, o.reason))
        self.used: set[int] = set()
        self._by_subject = defaultdict(list)
        for override in self.due:
            self._by_subject[override.what, override.target].append(override)

    def of_kind(self, what: str) -> list[Override]:
        return self.use([override for override in self.due if override.what == what])

    def on(self, what: str, target: str, turn: int | None = None) -> list[Override]:
        """Those for that turn first, and then those for every turn."""
        found = self._by_subject.get((what, target))
        if not found:
            return []
        return self.use([override for override in found if turn is None or override.turn in (None, turn)])

    def die(self, what: str, targets: list[str], turn: int | None = None) -> Override | None:
        """One die can show only one number, so any further override for it goes unused."""
        for target in targets:
            for override in self._by_subject.get((what, target), ()):
                if turn is None or override.turn in (None, turn):
                    return self.use([override])[0]
        return None

    def use(self, overrides: list[Override]) -> list[Override]:
        self.used.update(map(id, overrides))
        return overrides


def amount(override: Override) -> float:
    return override.value or 0


def ruled(override: Override) -> str:
    return f"the GM's ruling ({override.reason})"
