"""A game's data files, however they are packed, as documents."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePosixPath

from rules import archives
from rules.battlescribe.parser import Document, parse, parts, text_of
from rules.engine.dataformat import Progress
from rules.engine.limits import Limits, Refused, TooLarge

KINDS = ("gameSystem", "catalogue")
DATA = (".gst", ".cat", ".gstz", ".catz")
PACKED = (".gstz", ".catz", ".zip", ".bsr")
BACKUPS = ("backup", "backups")
DEEPEST_ZIP = 3
#: Turns the limit on bytes into a limit on values. Real data has more bytes per value than this.
PART_BYTES = 12
OPENING = re.compile(rb'<(\w+:)?(gameSystem|catalogue)[\s>]|\{\s*"(gameSystem|catalogue)"\s*:')
OLD_VERSION = re.compile(rb"""battleScribeVersion["']?\s*[=:]\s*["']?(1\.\w{1,8})""")
CONVERTIBLE = re.compile(r"1\.15(?!\d)")
CANONICAL = json.JSONEncoder(
    sort_keys=True, ensure_ascii=False, separators=(",", ":"), check_circular=False
)


def holds_data(files: Mapping[str, bytes]) -> bool:
    """Whether these are BattleScribe's files, and not a rule set in Battleline's own format."""
    if any(name.lower().endswith(DATA) or _opens_as_data(data) for name, data in files.items()):
        return True
    own = any(name.lower().endswith((".yaml", ".yml", ".json")) for name in files)
    return not own and any(name.lower().endswith(PACKED) for name in files)


def documents(
    files: Mapping[str, bytes],
    limits: Limits,
    progress: Progress | None = None,
    warn: Callable[[str], None] | None = None,
) -> list[Document]:
    """The game systems, then the catalogues, by id. `warn` is told of each file that is too old.

    Of several with one id and one game system, only the newest revision is kept. A file that
    had to be converted gives way to any that did not.
    """
    found = _unpacked(files, limits)
    if sum(parts(data) for _, data in found) > (most := limits.upload_bytes // PART_BYTES):
        raise TooLarge(f"It has more than the limit of {most:,} values.")
    newest: dict[tuple[int, str, str], Document] = {}
    converted: dict[tuple[int, str, str], tuple[str, Document]] = {}
    too_old = []
    for number, (name, data) in enumerate(found, 1):
        if progress:
            progress(f"Reading {number} of {len(found)}: {name}", (number - 1) / len(found))
        try:
            document, was_old = _document(name, data)
        except _TooOld as error:
            too_old.append(str(error))
            continue
        top = body(document)
        owner = text_of(top.get("gameSystemId")).strip() if "catalogue" in document else ""
        key = KINDS.index(next(iter(document))), text_of(top["id"]), owner
        if was_old:
            rivals = converted.get(key, (name, document)), (name, document)
            converted[key] = max(rivals, key=lambda pair: recency(pair[1]))
            continue
        rival = newest.setdefault(key, document)
        if rival is not document:
            newest[key] = max(rival, document, key=recency)
    for key, (name, document) in sorted(converted.items()):
        if key in newest:
            too_old.append(str(_TooOld(name, "1.15", "a file of version 2 has its id")))
        elif "catalogue" in document and not _has_old_points(newest, key[2]):
            too_old.append(str(_TooOld(name, "1.15", "its game system has other cost types")))
        else:
            newest[key] = document
    if not newest:
        nothing = "There is no game system (.gst) or catalogue (.cat) in it."
        raise Refused(too_old[0] if too_old else nothing)
    if warn:
        for warning in too_old:
            warn(warning)
    return [newest[key] for key in sorted(newest)]


def body(document: Document) -> Document:
    """The game system or catalogue itself, which is the value of the document's only key."""
    found: Document = next(iter(document.values()))
    return found


def recency(document: Document) -> tuple[float, bytes]:
    """Orders rivals by revision, and then by content, so that the files' order plays no part."""
    return _revision(document), _canonical(document)


def digest(found: Iterable[Document]) -> str:
    """A hash of the content alone: the files' names, order and packing play no part."""
    each = sorted(hashlib.sha256(_canonical(document)).digest() for document in found)
    return hashlib.sha256(b"".join(each)).hexdigest()


def write(found: Iterable[Document]) -> bytes:
    """A zip of JSON files that `documents` reads back the same."""
    files = {}
    for number, document in enumerate(found, 1):
        name = re.sub(r"[^\w -]+", "", text_of(body(document).get("name")))[:80].strip()
        files[f"{number:03} {name}.json"] = _canonical(document)
    return archives.zipped(files)


def start_of(data: bytes) -> bytes:
    """How the text begins, in whichever encoding it is."""
    return data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def _canonical(document: Document) -> bytes:
    return CANONICAL.encode(document).encode()


def _revision(document: Document) -> float:
    number = re.match(r"\d{1,15}(\.\d+)?", text_of(body(document).get("revision")))
    return float(number[0]) if number else 0


def _opens_as_data(data: bytes) -> bool:
    start = start_of(data)
    found = OPENING.search(start) if start.startswith(b"<") else OPENING.match(start)
    return bool(found)


def _unpacked(files: Mapping[str, bytes], limits: Limits) -> list[tuple[str, bytes]]:
    """The data files. Every file met on the way counts towards the limits."""
    sizes = [len(data) for data in files.values()]
    archives.within(sizes, limits)
    pending = [(name, data, 0, len(files) == 1) for name, data in files.items()]
    found = []
    while pending:
        name, data, depth, alone = pending.pop()
        path = PurePosixPath(name.lower().replace("\\", "/"))
        shown = "".join(filter(str.isprintable, name))[-200:]
        if any(folder in BACKUPS for folder in path.parts[:-1]):
            continue
        if not archives.is_zip(data):
            named = alone or path.suffix in (".xml", ".json")
            if path.suffix in DATA or (named and _opens_as_data(data)):
                found.append((shown, data))
        elif alone or path.suffix in DATA + PACKED:
            if depth >= DEEPEST_ZIP:
                raise TooLarge(f"{shown}: Zips can be nested at most {DEEPEST_ZIP} deep.")
            # The limits count a zip's contents instead of the zip itself.
            sizes.remove(len(data))
            try:
                inner = archives.unzipped(data, limits, sizes)
            except Refused as error:
                raise type(error)(f"{shown}: {error}") from None
            sizes += map(len, inner.values())
            pending += [(n, part, depth + 1, len(inner) == 1) for n, part in inner.items()]
    return sorted(found)


def _has_old_points(found: Mapping[tuple[int, str, str], Document], system_id: str) -> bool:
    """Whether a converted catalogue's prices would count under the game system that it names."""
    from rules.battlescribe.upgrade import POINTS

    named = [found.get((0, system_id, ""))] if system_id else found.values()
    systems = (body(document) for document in named if document and "gameSystem" in document)
    return all(POINTS in (kind.get("id") for kind in s.get("costTypes", ())) for s in systems)


class _TooOld(Refused):
    def __init__(self, name: str, version: str, obstacle: str = "") -> None:
        super().__init__(
            f"{name} is passed over: it is in the format of BattleScribe {version[:10]}"
            f"{obstacle and ', and '}{obstacle}. "
            "Save it with version 2 of BattleScribe's data editor."
        )


def _document(name: str, data: bytes) -> tuple[Document, bool]:
    """The document, and whether it was converted from the format of BattleScribe 1.15."""
    try:
        parsed = parse(data)
    except Refused as error:
        if old := OLD_VERSION.search(start_of(data)):
            raise _TooOld(name, old[1].decode()) from None
        raise type(error)(f"{name}: {error}") from None
    kind = next((kind for kind in KINDS if isinstance(parsed.get(kind), dict)), None)
    if kind is None:
        raise Refused(f"{name} is neither a game system nor a catalogue.")
    if (version := text_of(parsed[kind].get("battleScribeVersion"))).startswith("1."):
        if not CONVERTIBLE.match(version) or not text_of(parsed[kind].get("id")):
            raise _TooOld(name, version)
        from rules.battlescribe.upgrade import upgraded

        try:
            return {kind: upgraded(kind, parsed[kind])}, True
        except Refused as error:
            raise _TooOld(name, version, str(error)) from None
    if not text_of(parsed[kind].get("id")):
        raise Refused(f"{name} has no id.")
    return {kind: parsed[kind]}, False
