"""Coerces a document's scalars, which may be text, booleans or numbers whatever their meaning."""

from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from typing import Any

Raw = Mapping[str, Any]
ZERO = Decimal(0)
ONE = Decimal(1)
#: Numbers are held within this size and precision, so that no arithmetic can overflow.
LARGEST = Decimal(10**12)
FINEST = Decimal("1e-9")
MAX_DEPTH = 100


def text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value) if isinstance(value, int | float | Decimal) else ""


def flag(value: object, default: bool = False) -> bool:
    if value is None:
        return default
    return value == "true" or (value != "false" and text(value).strip().lower() in ("true", "1"))


def bounded(value: Decimal) -> Decimal:
    value = max(-LARGEST, min(value, LARGEST)).quantize(FINEST)
    return Decimal(int(value)) if value == int(value) else value.normalize()


def number_or_none(value: object) -> Decimal | None:
    written = text(value)
    return _parsed(written) if len(written) < 20 else _parsed.__wrapped__(written)


@lru_cache(maxsize=2_000)
def _parsed(written: str) -> Decimal | None:
    try:
        found = Decimal(written.strip())
    except InvalidOperation:
        return None
    return bounded(found) if found.is_finite() else None


def number(value: object, default: Decimal = ZERO) -> Decimal:
    found = None if value is None else number_or_none(value)
    return default if found is None else found


def figure(value: Decimal | int) -> str:
    """A number with no trailing zeros and no exponent."""
    return f"{Decimal(value).normalize() + 0:f}"


def items(raw: Raw, *keys: str) -> list[Raw]:
    """The elements in the named wrappers."""
    found: list[Raw] = []
    for key in keys:
        if key in raw and isinstance(wrapper := raw[key], list):
            for item in wrapper:
                if isinstance(item, dict):
                    found.append(item)
    return found


def elements(raw: Raw) -> list[tuple[str, Raw]]:
    """Everything under an element, in document order, each with the name of its wrapper.

    Raises RecursionError past `MAX_DEPTH`.
    """
    found: list[tuple[str, Raw]] = []
    _collect(raw, 0, found)
    return found


def _collect(raw: Raw, depth: int, found: list[tuple[str, Raw]]) -> None:
    if depth >= MAX_DEPTH:
        raise RecursionError
    for key, value in raw.items():
        if type(value) is list:
            for item in value:
                if type(item) is dict:
                    if key:
                        found.append((key, item))
                    _collect(item, depth + 1, found)
