"""The campaign's calendar: twelve months, in four seasons that begin in March."""

from typing import NamedTuple

MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
SPRING, SUMMER, AUTUMN, WINTER = SEASONS = ("Spring", "Summer", "Autumn", "Winter")


class Date(NamedTuple):
    year: int
    month: int

    def plus(self, months: int) -> "Date":
        year, month = divmod(self.year * 12 + self.month - 1 + months, 12)
        return Date(year, month + 1)

    @property
    def season(self) -> str:
        return SEASONS[(self.month - 3) % 12 // 3]

    @property
    def opens_season(self) -> bool:
        return self.month % 3 == 0

    @property
    def closes_season(self) -> bool:
        return self.plus(1).opens_season

    def __str__(self) -> str:
        return f"{MONTH_NAMES[self.month - 1]} {self.year}"


FIRST_MONTH = Date(1203, 3)
"""Of a new campaign."""
