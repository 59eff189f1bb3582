"""Calls between two processes, as lines of JSON. Either end may call back while it answers."""

from __future__ import annotations

import json
import subprocess
import traceback
from contextlib import suppress
from pathlib import Path
from typing import IO, Any


class LinkError(Exception):
    """The other end has gone, or could not do what was asked."""


class Link:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._objects: dict[str, Any] = {}

    def call(self, name: str, *args: Any, offering: dict[str, Any] | None = None) -> Any:
        """Calls `object.method` at the other end, which may meanwhile call the objects on offer."""
        self._send("call", name, args)
        return self.serve(offering or {})

    def serve(self, objects: dict[str, Any]) -> Any:
        """Answers calls until a result comes. The objects stay on offer through any calls that it makes."""
        outer, self._objects = self._objects, {**self._objects, **objects}
        try:
            return self._answer_calls()
        finally:
            self._objects = outer

    def _answer_calls(self) -> Any:
        while line := self._incoming.readline():
            kind, *content = json.loads(line)
            if kind == "result":
                return content[0]
            if kind == "error":
                raise LinkError(content[0])
            owner, method = content[0].split(".")
            try:
                reply = "result", getattr(self._objects[owner], method)(*content[1])
            except LinkError as error:
                reply = "error", str(error)
            except Exception as error:
                traceback.print_exc()
                reply = "error", f"{type(error).__name__}: {error}"
            self._send(*reply)
        raise LinkError("Warledger's Python has stopped. Run `warledger doctor` to see why.")

    def _send(self, *message: Any) -> None:
        with suppress(OSError):  # The next read finds that the other end has gone.
            self._outgoing.write(json.dumps(message).encode() + b"\n")
            self._outgoing.flush()


class Child(Link):
    """A link to a new process, which ends when the link is closed or this process ends."""

    def __init__(self, command: list[str]) -> None:
        try:
            self.process = subprocess.Popen(
                command,
                cwd=Path(command[0]).parent,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise LinkError(f"{command[0]} will not start. Run `warledger setup` again.") from error
        assert self.process.stdout
        assert self.process.stdin
        super().__init__(self.process.stdout, self.process.stdin)

    def close(self) -> None:
        self.process.communicate()
