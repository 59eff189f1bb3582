"""Kinds of argument that several functions take."""

from typing import Annotated

from warledger.functions.declaration import Arg
from warledger.values import Number, Text

COUNT = Number(high=1e9, whole=True)
AMOUNT = Number()

Men = Annotated[int, Arg(COUNT, "The number of men.")]
Key = Annotated[str, Arg(Text(), "Any name for this roll. The same key always gives the same dice.")]
