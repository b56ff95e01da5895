"""The features that are not evaluated, as a player would put them.

The survey names a feature in the format's own terms, which only the data's authors know.
"""

from collections.abc import Iterable

#: By the terms with which a feature's name starts. The first that fits is used.
WORDS = {
    "modifiers on profiles and rules": "abilities that change the stats of other units or weapons",
    "modifiers on cost types": "changes to the kinds of points that a list shows or may spend",
    "modifiers of associations": "changes to who may lead or join whom",
    "associations": "rules on who may lead or join whom",
    "costs on categories": "prices that are set on a whole category",
    "constraints that count forces": "limits on how many forces of a kind a list has",
    "constraints": "some limits on what may be taken",
    "repeats": "some prices or limits that grow with what else is taken",
    "condition": "some rules that depend on what else is taken",
    "local condition": "some rules that depend on what else is taken",
    "modifier": "some changes to prices, limits or stats",
}
OTHER = "rules of a kind that is new to Battleline"


def plain(features: Iterable[str]) -> list[str]:
    """Features that are the same to a player are said once."""
    return list(dict.fromkeys(map(_plain, features)))


def _plain(feature: str) -> str:
    return next((words for terms, words in WORDS.items() if feature.startswith(terms)), OTHER)
