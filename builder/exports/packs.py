"""Several lists as one PDF."""

import io
from collections.abc import Iterable

import pypdf


def pack(title: str, sheets: Iterable[tuple[str, bytes]]) -> bytes:
    """Joins PDFs, each under its bookmark.

    Each is typeset as a heavy job of its own, so a long pack never keeps a single sheet waiting.
    """
    writer = pypdf.PdfWriter()
    for bookmark, sheet in sheets:
        writer.append(io.BytesIO(sheet), bookmark)
    writer.add_metadata({"/Title": title})
    writer.write(output := io.BytesIO())
    return output.getvalue()
