"""War, alliance and neutrality. One realm's word binds both, and a vassal shares its liege's wars."""

from collections.abc import Mapping

from warledger_rules.campaign import Realm


class Relations:
    def __init__(self, realms: Mapping[str, Realm]) -> None:
        self.allies: dict[str, set[str]] = {name: set() for name in realms}
        self.enemies: dict[str, set[str]] = {name: set() for name in realms}
        leagues = {name: {name} for name in realms}
        for realm in realms.values():
            for ally in filter(None, (*realm.allies, realm.liege)):
                _link(self.allies, realm.name, ally)
            for enemy in realm.enemies:
                _link(self.enemies, realm.name, enemy)
            if realm.liege:
                _link(leagues, realm.name, realm.liege)
        declared = [(realm.name, enemy) for realm in realms.values() for enemy in realm.enemies]
        for one, other in declared:
            for ours in leagues[one] - leagues[other]:
                for theirs in leagues[other] - leagues[one] - self.allies[ours]:
                    _link(self.enemies, ours, theirs)

    def at_war(self, one: str, other: str) -> bool:
        return other in self.enemies[one]

    def are_friends(self, one: str, other: str) -> bool:
        return one == other or other in self.allies[one]

    def sides(self, present: set[str]) -> list[frozenset[str]]:
        """Those of the realms in a hex that fight, with allies pooled unless two of them are at war."""
        warring = {realm for realm in present if self.enemies[realm] & present}
        left = warring | {realm for realm in present if self.allies[realm] & warring}
        sides = []
        while left:
            side = {min(left)}
            while more := {ally for realm in side for ally in self.allies[realm] & left} - side:
                side |= more
            left -= side
            if any(self.enemies[realm] & side for realm in side):
                sides += [frozenset({realm}) for realm in sorted(side & warring)]
            else:
                sides.append(frozenset(side))
        return sides


def _link(links: dict[str, set[str]], one: str, other: str) -> None:
    links[one].add(other)
    links[other].add(one)
