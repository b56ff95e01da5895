"""YAML that anyone may have written. The library is slow to import, so import this on use."""

from typing import Any

import yaml

from rules.engine.limits import Refused, TooLarge

SafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
DEEPEST = 50


def dump(document: object) -> str:
    return yaml.safe_dump(document, sort_keys=False, default_flow_style=None, width=100)


def load(name: str, text: str) -> Any:
    try:
        _check_shape(name, text)
        return yaml.load(text, SafeLoader)
    except yaml.YAMLError as error:
        raise Refused(f"{name} is not valid YAML: {' '.join(str(error).split())}") from None


def _check_shape(name: str, text: str) -> None:
    """Refuse YAML that is too deep, or whose aliases would make it far larger than its text."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    size, most = 0, 2 * len(text) + 100_000
    for event in yaml.parse(text, SafeLoader):
        if isinstance(event, yaml.AliasEvent):
            # An alias inside its own anchor has no end.
            size += sizes.get(event.anchor, most + 1)
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            size += len(event.value) + 1
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = size - start
        if size > most:
            raise TooLarge(f"{name} has aliases that are undefined or repeat too much.")
        if len(opened) > DEEPEST:
            raise TooLarge(f"{name} is nested more than {DEEPEST} deep.")
