"""Maps in the language of Alex Schroeder's Text Mapper: `0304 green forest "Old Wood"`."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

from warledger.importing.rows import Remarks, Row, Spot, Typed, counted, line_spot
from warledger.schema.campaign import HEXES
from warledger.schema.declaration import for_game
from warledger.schema.kinds import Known
from warledger_rules.names import Catalogue, stem, tidy
from warledger_rules.terrain import Terrain

_HEX = re.compile(r"(?:(-?\d\d)(-?\d\d)(\d\d)?|(-?\d\d+)\.(-?\d\d+)(?:\.(\d\d+))?)(?: (.*))?", re.ASCII)
_PATH = re.compile(r"-?\d\d[\d.]*-[-\d.]*\d \S.*", re.ASCII)
_LABEL = re.compile(r'(?:\b([a-z]{1,20})=)?["“]([^"“”]*)["”] ?\d*(?: ?[a-z]{1,20}\([^()]*\))*')

# Where a hex has several of these, the first terrain here wins: a wooded hill is Hills.
SYMBOLS = {
    "Mountain": "mountain volcano",
    "Hills": "hill",
    "Swamp": "swamp marsh wetland bog",
    "Forest": "forest tree fir woodland jungle",
    "Desert": "desert",
    "Waste": "tundra",
    "Sea": "water sea ocean lake",
    "Plains": "grass field bush bushe brushland plain empty",
}
# A settlement's symbol replaces the terrain's, and leaves only the colour to go by.
COLOURS = {
    "Mountain": "grey white rock",
    "Hills": "light-grey",
    "Swamp": "dark-grey blue-green",
    "Forest": "green dark-green",
    "Desert": "sand dust",
    "Waste": "poisoned",
    "Plains": "light-green soil light-soil dark-soil",
}
SETTLEMENTS = ("thorp", "village", "town", "large-town", "city", "keep", "tower", "castle", "shrine", "house")


def is_map(text: str) -> bool:
    return any((match := _HEX.fullmatch(tidy(line))) and match[7] for line in text.split("\n"))


def map_rows(name: str, text: str, known: Known, remarks: Remarks) -> list[Row]:
    hexes: dict[str, tuple[Spot, list[str], list[str]]] = {}
    left_out: Counter[str] = Counter()
    for number, line in enumerate(map(tidy, text.split("\n")), 1):
        spot = line_spot(name, number)
        if match := _HEX.fullmatch(line):
            if hex := _hex(match, spot, remarks):
                # A hex may have several lines, drawn one over the other.
                _, words, labels = hexes.setdefault(hex, (spot, [], []))
                rest = match[7] or ""
                words += _LABEL.sub(" ", rest).lower().split()
                labels += [label for tag, label in _LABEL.findall(rest) if tag in ("", "name")]
                if re.search('["“”]', _LABEL.sub("", rest)):
                    remarks.doubt(spot, "this label lacks one of its quotation marks. Type it.")
        elif _PATH.fullmatch(line):
            left_out["road, river or border"] += 1
        elif line.startswith("include "):
            left_out["include"] += 1
        elif re.match(r"-?\d", line):
            remarks.doubt(spot, 'this is not a hex. Type its column, row and terrain, like "0304 forest".')
    remarks.lines.append(f"Read {name} into Hexes, as a Text Mapper map.")
    remarks.say("Not followed or kept", [counted(count, f"{what} line") for what, count in left_out.items()])
    return _rows(hexes, known, remarks)


def _hex(match: re.Match[str], spot: Spot, remarks: Remarks) -> str:
    column, row, level = (match[part] or match[part + 3] or "0" for part in (1, 2, 3))
    if level.strip("0"):
        remarks.doubt(spot, "this hex is on another level, and a campaign has one. Delete the line, "
                      "or on a large map type a point after the column, like 100.101.")  # fmt: skip
    elif not (column.isdigit() and row.isdigit()) or max(len(column), len(row)) > 3:
        remarks.doubt(spot, "columns and rows run from 0 to 999. Renumber the map.")
    else:
        return f"{int(column)}.{int(row):02}"
    return ""


def _rows(hexes: dict[str, tuple[Spot, list[str], list[str]]], known: Known, remarks: Remarks) -> list[Row]:
    table, rows, meanings = for_game(HEXES, known.book.game), [], {}
    terrain_of = cache(partial(_terrain, terrains=known.book.terrains))
    colours = set(" ".join(COLOURS.values()).split())
    for hex, (spot, words, labels) in hexes.items():
        word, terrain = terrain_of(tuple(words))
        if not terrain:
            remarks.doubt(spot, f'"{" ".join(words)[:80]}" names no terrain. Add one to the line, '
                          "or add the word to the Terrain sheet.")  # fmt: skip
            continue
        meanings[word] = terrain
        cells = {"terrain": Typed(terrain, spot), "label": Typed(labels[0] if labels else None, spot)}
        features = " ".join(each for each in dict.fromkeys(words) if each != word and each not in colours)
        rows.append(Row(table, Typed(hex, spot), cells, {"Features": features} if features else {}))
    if told := [f"{word} as {terrain}" for word, terrain in meanings.items() if stem(word) != stem(terrain)]:
        remarks.lines.append(f"Took {', '.join(told)}.")
    return rows


def _terrain(words: Sequence[str], terrains: Catalogue[Terrain]) -> tuple[str, str]:
    """The word that tells the terrain, and the terrain."""
    standard = {*SYMBOLS, *COLOURS}
    listed = [
        (word, terrain.name)
        for word in words
        if (terrain := terrains.by_stem.get(stem(word.replace("-", " "))))
    ]
    found = [
        *(pair for pair in listed if pair[1] not in standard),
        *_among(SYMBOLS, words, in_parts=True),
        *listed,
        *_among(COLOURS, words),
        *((word, "Plains") for word in words if word in SETTLEMENTS),
    ]
    return found[0] if found else ("", "")


def _among(table: dict[str, str], words: Sequence[str], in_parts: bool = False) -> list[tuple[str, str]]:
    """With `in_parts`, `fir-hill` counts as both fir and hill, and `swamp2` as swamp."""
    parts = {
        word: {stem(part) for part in re.split(r"[-\d]+", word)} if in_parts else {word} for word in words
    }
    return [
        (word, terrain)
        for terrain, names in table.items()
        for word in parts
        if parts[word] & {*names.split()}
    ]
