"""Miniatures that stand in several fleet lists, and are counted once."""

from collections.abc import Mapping
from functools import cache

from django.conf import settings


def keys(game: str) -> Mapping[str, str]:
    """For each entry with such a miniature, the key that it is counted under."""
    return _keys().get(game, {})


def once_each(game: str, counts: Mapping[str, int]) -> dict[str, int]:
    """Of counts that were kept for each fleet, the highest: they describe the same miniatures."""
    shared, found = keys(game), dict[str, int]()
    for entry, count in counts.items():
        key = shared.get(entry, entry)
        found[key] = max(count, found.get(key, count))
    return found


@cache
def _keys() -> dict[str, dict[str, str]]:
    import yaml  # Slow to import, and checking a list needs none.

    games = yaml.safe_load((settings.ASSETS / "fixtures/miniatures.yaml").read_bytes())
    return {
        game: {entry: group[0] for group in groups for entry in group}
        for game, groups in games.items()
    }
