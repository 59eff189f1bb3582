"""Writing to the terminal."""

import re
import sys
from contextlib import suppress
from typing import TextIO

CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
"""A name in a workbook must not be able to give the terminal commands."""


def say(*lines: object, file: TextIO | None = None) -> None:
    stream = file or sys.stdout
    text = CONTROLS.sub(" ", "\n".join(map(str, lines)))
    encoding = stream.encoding or "utf-8"
    with suppress(BrokenPipeError):  # as with `| head`
        print(text.encode(encoding, "replace").decode(encoding), file=stream, flush=True)


class Progress:
    """One line that counts up on a terminal, and is wiped at the end. A pipe gets none of it."""

    def __init__(self, doing: str) -> None:
        self.doing = doing

    def __enter__(self) -> "Progress":
        self._show(f"{self.doing} ...")
        return self

    def __call__(self, done: int, total: int) -> None:
        self._show(f"{self.doing} {done:,} of {total:,} ...")

    def __exit__(self, *exception: object) -> None:
        self._show("")

    def _show(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:<50}\r{text}", end="", file=sys.stderr, flush=True)
