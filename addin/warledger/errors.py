"""The two ways in which a request fails: the workbook's contents, or the file or program that holds it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from warledger.cells import address


@dataclass(frozen=True, slots=True)
class Problem:
    """Something for the GM to mend. A warning does not stop the month. Row 0 stands for the whole sheet."""

    sheet: str
    row: int
    column: int
    cause: str
    warning: bool = False

    @property
    def cell(self) -> str:
        return address(self.sheet, self.row, self.column) if self.row else self.sheet

    def __str__(self) -> str:
        return f"{self.cell}: {'warning: ' if self.warning else ''}{self.cause}"


class WorkbookError(Exception):
    """The workbook has problems, so nothing was changed. Exit status 1."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(map(str, self.problems)))


class HostError(Exception):
    """A file or program cannot be read or written, so nothing was changed. Exit status 2."""


def require_none(problems: Iterable[Problem]) -> None:
    """Raise those that are worse than warnings, if there are any."""
    if stopping := [problem for problem in problems if not problem.warning]:
        raise WorkbookError(stopping)


@contextmanager
def gathering(problems: list[Problem]) -> Iterator[None]:
    """Note the problems that stop one step, and go on to the next: the GM sees them all at once."""
    try:
        yield
    except WorkbookError as error:
        problems += error.problems
