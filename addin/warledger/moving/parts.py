"""A workbook's package, with the means to add parts and to take out a part with all that hangs from it."""

import io
import posixpath
import zipfile
from collections.abc import Callable
from itertools import count

from lxml import etree
from openpyxl.packaging.relationship import get_rels_path
from openpyxl.xml.constants import ARC_CONTENT_TYPES, CONTYPES_NS, PKG_REL_NS, REL_NS

from warledger.hosts.file.package import Link, Package

listing_of: Callable[[str], str] = get_rels_path
"""The part that lists a part's links."""


class Parts(Package):
    def add(self, owner: str, kind: str, pattern: str, content_type: str, content: bytes) -> Link:
        """A new part for `owner`, named by putting an unused number into `pattern`."""
        part = next(name for number in count(1) if (name := pattern.format(number)) not in self._entries)
        self._store(part, content)
        self.set_type(part, content_type)
        if (listing := listing_of(owner)) not in self:
            self._store(listing, f'<Relationships xmlns="{PKG_REL_NS}"/>'.encode())
        with self.editing(listing) as links:
            taken = {link.get("Id") for link in links}
            id = next(id for number in count(1) if (id := f"rId{number}") not in taken)
            path, tag = posixpath.relpath(part, posixpath.dirname(owner)), f"{{{PKG_REL_NS}}}Relationship"
            etree.SubElement(links, tag, Id=id, Type=f"{REL_NS}/{kind}", Target=path)
        return Link(id, kind, part)

    def _store(self, part: str, content: bytes) -> None:
        self._entries[part], self.replaced[part] = zipfile.ZipInfo(part), content

    def set_type(self, part: str, content_type: str) -> None:
        with self.editing(ARC_CONTENT_TYPES) as types:
            types[:] = [entry for entry in types if entry.get("PartName") != f"/{part}"]
            tag = f"{{{CONTYPES_NS}}}Override"
            etree.SubElement(types, tag, PartName=f"/{part}", ContentType=content_type)

    def drop(self, owner: str, link: Link) -> None:
        for dependant in self.links(link.part):
            self.drop(link.part, dependant)
        if (listing := listing_of(link.part)) in self:
            super().drop(owner, link._replace(part=listing))
        super().drop(owner, link)

    def content(self) -> bytes:
        self.save(file := io.BytesIO())
        return file.getvalue()
