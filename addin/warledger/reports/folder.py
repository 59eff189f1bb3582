"""The folder of reports: naming the files, and replacing last month's without harm to anything else."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from warledger.errors import HostError

GM_PAGE = "gm.html"
REGISTER = ".warledger-reports"
"""The checksum and name of each file that Warledger last wrote in the folder. No other file is touched."""
EDITED = "edited"
LONGEST_STEM = 100
"""In bytes."""

_RESERVED = re.compile(r"gm|con|prn|aux|nul|com\d|lpt\d|")


def file_stems(realms: Collection[str]) -> dict[str, str]:
    """For each realm, a name that is safe and distinct on any system, and as near to its own as may be."""
    stems = {realm: _safe(realm) for realm in sorted(realms)}
    uses = Counter(map(_alike, stems.values()))
    numbers: Counter[str] = Counter()
    for realm, stem in stems.items():
        key = _alike(stem)
        if uses[key] > 1 or _RESERVED.fullmatch(key):
            numbers[key] += 1
            stems[realm] = f"{stem} (realm {numbers[key]})".strip()
    return stems


def _safe(name: str) -> str:
    kept = "".join(sign if unicodedata.category(sign)[0] in "LMN" or sign in "-_'" else " " for sign in name)
    return " ".join(kept.split()).encode()[:LONGEST_STEM].decode(errors="ignore").strip(" -")


def _alike(name: str) -> str:
    """What names have in common that a file system, or a GM in a hurry, could take for each other."""
    letters = unicodedata.normalize("NFKD", name.upper().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def replace_reports(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Put these files in place of the reports that are there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        register = _read_register(folder)
        old = [path for path in sorted(folder.iterdir()) if _is_report(path, register, files)]
        _refuse_if_in_the_way(set(folder.iterdir()) - set(old), files)
        with TemporaryDirectory(prefix=".warledger-", dir=folder) as temporary:
            drafts = Path(temporary)
            for name, data in files.items():
                (drafts / name).write_bytes(data)
            lines = (f"{_checksum(data)}  {name}\n" for name, data in files.items())
            (drafts / REGISTER).write_bytes("".join(lines).encode())
            for path in old:
                _clear_away(path, register)
            for name in (REGISTER, *files):
                (drafts / name).replace(folder / name)
    except OSError as error:
        raise HostError(
            f"The reports cannot be written in {folder}: {error.strerror}. Choose another folder."
        ) from error
    return [folder / name for name in files]


def _checksum(data: bytes) -> str:
    return sha256(data).hexdigest()


def _read_register(folder: Path) -> dict[str, str]:
    path = folder / REGISTER
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    return {name: checksum for checksum, name in re.findall(r"(\w+)  (.+)", text)}


def _composed(path: Path) -> str:
    """The file's name as it was given. A Mac may have taken its accents apart."""
    return unicodedata.normalize("NFC", path.name)


def _is_report(path: Path, register: dict[str, str], files: Mapping[str, bytes]) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    return _composed(path) in register or (path.name in files and path.read_bytes() == files[path.name])


def _refuse_if_in_the_way(others: set[Path], files: Mapping[str, bytes]) -> None:
    wanted = set(map(_alike, files))
    for path in sorted(others):
        if _alike(path.name) in wanted:
            raise HostError(
                f"{path} is in the way, and is not a report that Warledger wrote in that folder. "
                "Move it, or choose another folder."
            )


def _clear_away(path: Path, register: dict[str, str]) -> None:
    """A report that was changed since, such as a form that has been filled in, is somebody's work."""
    checksum = _checksum(path.read_bytes())
    if register.get(_composed(path), checksum) == checksum:
        path.unlink()
        return
    keep = path.with_name(EDITED)
    keep.mkdir(exist_ok=True)
    places = (keep / f"{path.stem} {number}{path.suffix}" for number in count(1))
    path.rename(next(place for place in places if not place.exists()))
