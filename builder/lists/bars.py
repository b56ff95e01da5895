"""The geometry of a verdict's budget bar, for pages and PDFs."""

from typing import Any

from rules.engine.verdict import Bar


def drawn(bar: Bar) -> dict[str, Any]:
    """The bar's geometry, in per cent. A negative segment shortens the ones after it."""
    scale = max(bar.limit or 0, bar.total, 1) / 100
    spans, end = [], 0.0
    for segment in bar.segments:
        start, end = max(end, 0), end + segment.amount / scale
        spans.append({"x": round(start, 2), "width": round(max(end - start, 0), 2)})
    over = bar.limit is not None and bar.total > bar.limit
    return {
        "spans": spans,
        "limit": str(round((bar.limit or 0) / scale, 2)) if over else "",
        "mark": str(round((bar.total - bar.mark) / scale, 2)) if bar.mark else "",
    }
