"""Miniatures are counted by entry key. A variant may use its hull's, but not the reverse."""

from collections import Counter
from collections.abc import Mapping


def missing(
    needed: Mapping[str, int], owned: Mapping[str, int], hulls: Mapping[str, str]
) -> dict[str, int]:
    """How many more of each entry the player would have to own."""
    spare, short = Counter(owned), Counter(needed) - Counter(owned)
    spare -= Counter(needed)
    for key in sorted(short):
        borrowed = min(short[key], spare[hulls.get(key, "")])
        short[key] -= borrowed
        spare[hulls.get(key, "")] -= borrowed
    return dict(+short)
