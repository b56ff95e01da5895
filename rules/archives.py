"""Reads a file, a folder or a zip into {name: bytes}, within the upload limits."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from rules.engine.limits import Limits, Refused, TooLarge, size_text

DIRECTORY_ENTRY = b"PK\x01\x02"
#: Hidden files, such as those of Git, may be this many times as many as the limit on files.
HIDDEN_RATIO = 100


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def path_files(path: Path, limits: Limits) -> dict[str, bytes]:
    """Everything in a file, a folder or a zip, by name. Hidden files are left out."""
    if path.is_dir():
        found = {p.relative_to(path).as_posix(): p for p in path.rglob("*") if p.is_file()}
        found = {name: p for name, p in found.items() if not _hidden(name)}
        within((p.stat().st_size for p in found.values()), limits)
        return {name: p.read_bytes() for name, p in found.items()}
    with path.open("rb") as stream:
        data = stream.read(limits.upload_bytes + 1)
    within([len(data)], limits)
    return unzipped(data, limits) if is_zip(data) else {path.name: data}


def unzipped(data: bytes, limits: Limits, beside: Iterable[int] = ()) -> dict[str, bytes]:
    """`beside` has the sizes of other files that count towards the same limits."""
    with _opened(data, limits) as (archive, parts):
        within([*beside, *(part.file_size for part in parts)], limits)
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts):
            raise Refused("The zip uses an unusual compression. Unpack it first.")
        # Read no more than the declared size, so that a zip that lies cannot fill memory.
        return {part.filename: archive.open(part).read(part.file_size + 1) for part in parts}


def unpacked_size(files: Mapping[str, bytes], limits: Limits) -> int:
    """By what the zips among them declare, which takes no unpacking. Refuses past a limit."""
    sizes: list[int] = []
    for name, data in files.items():
        try:
            if is_zip(data):
                with _opened(data, limits) as (_, parts):
                    sizes += (part.file_size for part in parts)
            else:
                sizes.append(len(data))
            within(sizes, limits)
        except Refused as error:
            raise type(error)(f"{name}: {error}") from None
    return sum(sizes)


@contextmanager
def _opened(data: bytes, limits: Limits) -> Iterator[tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]]:
    # Listing a zip costs memory for each part, so a rough count comes first.
    if data.count(DIRECTORY_ENTRY) > HIDDEN_RATIO * limits.upload_files:
        raise TooLarge(f"It has far more files than the limit of {limits.upload_files:,}.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        yield archive, [p for p in archive.infolist() if not p.is_dir() and not _hidden(p.filename)]
    except Refused:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError):
        raise Refused("The zip is damaged or has a password.") from None


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            part = zipfile.ZipInfo(name)
            part.external_attr = 0o644 << 16
            archive.writestr(part, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def within(sizes: Iterable[int], limits: Limits) -> None:
    found = list(sizes)
    if len(found) > limits.upload_files:
        raise TooLarge(f"It has {len(found):,} files; the limit is {limits.upload_files:,}.")
    if sum(found) > limits.upload_bytes:
        raise TooLarge(f"It is larger than the limit of {size_text(limits.upload_bytes)} unpacked.")


def _hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(name).parts)
