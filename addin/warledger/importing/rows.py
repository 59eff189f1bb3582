"""What every source is turned into: rows for the workbook's tables, that remember where they came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from warledger.cells import Value
from warledger.errors import Problem, WorkbookError
from warledger.schema.declaration import Table
from warledger.schema.kinds import Known
from warledger.schema.orders import NO_ORDER
from warledger.values import Kind, is_blank, read

MOST_DOUBTS = 200
MOST_LISTED = 12


class Spot(NamedTuple):
    """A cell of the source. Without a row it is a whole file, or one line of it."""

    source: str
    row: int = 0
    column: int = 0

    def __str__(self) -> str:
        return Problem(*self, "").cell


def line_spot(source: str, number: int) -> Spot:
    return Spot(f"{source}, line {number}")


class Typed(NamedTuple):
    value: Value
    spot: Spot


def says_nothing(typed: Typed) -> bool:
    return is_blank(typed.value) or (
        isinstance(typed.value, str) and bool(NO_ORDER.fullmatch(typed.value.strip()))
    )


@dataclass(slots=True)
class Row:
    table: Table
    name: Typed
    cells: dict[str, Typed] = field(default_factory=dict)
    """By the record's field."""
    own: dict[str, Value] = field(default_factory=dict)
    """The GM's own columns, by header."""


@dataclass
class Remarks:
    """What the GM will be told: the doubts if there are any, or else what was done."""

    doubts: list[Problem] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    def doubt(self, spot: Spot, cause: str) -> None:
        self.doubts.append(Problem(*spot, cause))
        if len(self.doubts) >= MOST_DOUBTS:
            self.stop_if_in_doubt()

    def stop(self, spot: Spot, cause: str) -> NoReturn:
        raise WorkbookError([*self.doubts, Problem(*spot, cause)])

    def stop_if_in_doubt(self) -> None:
        if self.doubts:
            raise WorkbookError(dict.fromkeys(self.doubts))

    def say(self, opening: str, items: list[str]) -> None:
        if items:
            more = f" and {len(items) - MOST_LISTED:,} more" if len(items) > MOST_LISTED else ""
            self.lines.append(f"{opening}: {', '.join(items[:MOST_LISTED])}{more}.")

    def read(self, kind: Kind, typed: Typed, known: Known) -> Any:
        """What was typed, or None and a doubt."""
        try:
            return read(kind, typed.value, known)
        except ValueError as error:
            self.doubt(typed.spot, str(error))
            return None


def listed(items: Sequence[object]) -> list[str]:
    """The first few, one to a line."""
    lines = [f"  {item}" for item in items[:MOST_LISTED]]
    return [*lines, f"  and {len(items) - len(lines):,} more"] if len(items) > len(lines) else lines


def counted(number: int, what: str) -> str:
    return f"{number:,} {what}{'' if number == 1 else 'es' if what.endswith('x') else 's'}"
