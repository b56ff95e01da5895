from itertools import groupby
from typing import Any

from rest_framework import renderers

LONG = 200


class JSONRenderer(renderers.JSONRenderer):
    """Encodes an item once, however often a long array repeats it, as a verdict's `packing` may."""

    def render(self, data: Any, *args: Any, **kwargs: Any) -> bytes:
        return self._spliced(data) if _repeats_much(data) else super().render(data, *args, **kwargs)

    def _spliced(self, data: Any) -> bytes:
        if not _repeats_much(data):
            return bytes(super().render(data)) or b"null"
        if isinstance(data, dict):
            pairs = (self._spliced(str(k)) + b":" + self._spliced(v) for k, v in data.items())
            return b"{%s}" % b",".join(pairs)
        items = []
        for _, run in groupby(data, id):
            first, *rest = run
            items += [self._spliced(first)] * (1 + len(rest))
        return b"[%s]" % b",".join(items)


def _repeats_much(data: Any) -> bool:
    if isinstance(data, dict):
        return any(map(_repeats_much, data.values()))
    return isinstance(data, list) and len(data) > LONG and len({*map(id, data)}) * 4 < len(data)
