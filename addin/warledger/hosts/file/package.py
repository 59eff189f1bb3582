"""A workbook file as a zip of parts. A part that nobody replaces is saved byte for byte."""

import io
import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple
from urllib.parse import unquote

from openpyxl.packaging.relationship import RelationshipList

from warledger.errors import HostError
from warledger.hosts.file.markup import Element, parse, serialise
from warledger.limits import MAX_PARTS, MAX_SHEET_BYTES, MAX_UNPACKED_BYTES, MEGABYTE

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    SyntaxError,
    ValueError,
    LookupError,
    TypeError,
    OverflowError,
    NotImplementedError,
)
SAVE_AS = "Open it in Excel or LibreOffice and save it as an Excel Workbook (.xlsx)."


@contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    """Turns whatever a broken file makes the parsers raise into one message."""
    try:
        yield
    except _DAMAGE as error:
        raise HostError(
            f"{name} is damaged or cut short ({str(error)[:120]}). "
            "Go back to a backup, or let Excel or LibreOffice repair it and save it again."
        ) from error


class Link(NamedTuple):
    id: str
    kind: str
    part: str


def _listing(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


class Package:
    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        self._check_kind(content)
        self._zip = zipfile.ZipFile(io.BytesIO(content))
        self._entries = {entry.filename: entry for entry in self._zip.infolist()}
        self._spellings = {part.lower(): part for part in self._entries}
        self.replaced: dict[str, bytes | None] = {}
        """New contents by part. None drops the part."""
        self._check_sizes()
        for entry in self._entries.values():
            if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise HostError(f"{name} is an encrypted or unusual zip file, not a workbook. {SAVE_AS}")

    def _check_kind(self, content: bytes) -> None:
        if content.startswith(_OLD_OFFICE):
            if "EncryptedPackage".encode("utf-16-le") in content:
                raise HostError(f"{self.name} is encrypted. Remove its password in Excel and save it again.")
            raise HostError(f"{self.name} is in the old .xls format. {SAVE_AS}")
        if not content:
            raise HostError(f"{self.name} is empty: it may not have finished copying or downloading.")
        if not content.startswith(b"PK"):
            raise HostError(f"{self.name} is not an Excel workbook (.xlsx or .xlsm).")
        # Counted before zipfile builds an object for each.
        if content.count(b"PK\x01\x02") > MAX_PARTS:
            raise HostError(f"{self.name} has more than the limit of {MAX_PARTS:,} sheets and other parts.")

    def _check_sizes(self) -> None:
        sizes = {part: entry.file_size for part, entry in self._entries.items()}
        sizes.update({part: len(content or b"") for part, content in self.replaced.items()})
        for size, limit, what in (
            (sum(sizes.values()), MAX_UNPACKED_BYTES, "unpacks to"),
            (max(sizes.values(), default=0), MAX_SHEET_BYTES, "has a sheet or picture that unpacks to"),
        ):
            if size > limit:
                raise HostError(
                    f"{self.name} {what} more than the limit of {limit // MEGABYTE} MB. "
                    "Move old history or large pictures to another workbook."
                )

    def __contains__(self, part: str) -> bool:
        return part in self._entries and self.replaced.get(part, b"") is not None

    def read(self, part: str) -> bytes:
        if replaced := self.replaced.get(part):
            return replaced
        # In pieces, so that a part that lies about its size is never unpacked past it.
        content = io.BytesIO()
        with self._zip.open(part) as packed:
            shutil.copyfileobj(packed, content, MEGABYTE)
        return content.getvalue()

    def tree(self, part: str) -> Element:
        return parse(self.read(part))

    @contextmanager
    def editing(self, part: str) -> Iterator[Element]:
        """The part's tree, which replaces the part only if it is changed."""
        root = self.tree(part)
        before = serialise(root)
        yield root
        if (after := serialise(root)) != before:
            self.replaced[part] = after

    def links(self, part: str, kind: str | None = None) -> list[Link]:
        """The parts that `part` refers to, or those of one kind. The package itself is the part ""."""
        listing = _listing(part)
        if listing not in self:
            return []
        links = []
        for link in RelationshipList.from_tree(self.tree(listing)):  # type: ignore[arg-type]
            path = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), link.Target)).lstrip("/")
            target = self._spellings.get(unquote(path).lower(), path)
            if link.TargetMode != "External":
                links.append(Link(link.Id or "", link.Type.rpartition("/")[2], target))
        return [link for link in links if kind in (None, link.kind)]

    def drop(self, owner: str, link: Link) -> None:
        self.replaced[link.part] = None
        mentions = (_listing(owner), "Id", link.id), ("[Content_Types].xml", "PartName", f"/{link.part}")
        for listing, attribute, value in mentions:
            with self.editing(listing) as root:
                root[:] = [entry for entry in root if entry.get(attribute) != value]

    def save(self, file: IO[bytes]) -> None:
        self._check_sizes()
        with reporting_damage(self.name), zipfile.ZipFile(file, "w") as archive:
            for part, entry in self._entries.items():
                if part in self:
                    # Level 2 packs sheets three times as fast as the usual 6, and nearly as small.
                    copy = zipfile.ZipInfo(part, entry.date_time)
                    archive.writestr(copy, self.read(part), zipfile.ZIP_DEFLATED, compresslevel=2)
