"""Another program's text export, opened under the data that its names fit best."""

from dataclasses import replace
from functools import lru_cache

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.games.services import newest
from builder.imports.paste import reading_turn
from builder.lists.evaluation import EvaluatedList, pinned
from rules import store
from rules.engine.dataformat import TextMatch
from rules.engine.limits import Refused
from rules.engine.text import listed
from rules.formats import AnyFormat
from rules.models import RuleSet

USE_A_FILE = "Import the roster's .rosz or JSON file, which names its data."


def open_text(text: str, data_format: AnyFormat, viewer: Viewer) -> EvaluatedList:
    if viewer.host:
        return _open(text, data_format, viewer)
    with reading_turn(viewer):
        return _open(text, data_format, viewer)


def _open(text: str, data_format: AnyFormat, viewer: Viewer) -> EvaluatedList:
    export = data_format.read_text(text, settings.LIMITS)
    opening = f"This is a text export from {data_format.text_source(text)}."
    named = [
        ruleset
        for ruleset in newest(viewer)
        if ruleset.format == data_format.key
        and export.may_use(_catalogues(ruleset, ruleset.digest))
    ]
    if not named:
        raise Refused(
            f"{opening} It needs {export.needs}, and no {data_format.name} data that is available "
            f"here fits. Add the game's data first. {USE_A_FILE}"
        )
    matches: dict[RuleSet, TextMatch] = {}
    for ruleset in named:
        if found := data_format.match_text(export, store.game_data(ruleset), settings.LIMITS):
            matches[ruleset] = found
    if not matches:
        raise Refused(
            f"{opening} Its faction is in {listed(named)}, but most of its units are not. "
            f"It may be for another edition. {USE_A_FILE}"
        )
    top = max(found.fit for found in matches.values())
    best = [ruleset for ruleset, found in matches.items() if found.fit == top]
    if len({ruleset.game.key for ruleset in best}) > 1:
        raise Refused(f"{opening} It fits {listed(best)} equally. {USE_A_FILE}")
    # Between copies of one game's data, the choice is the same as for a saved roster.
    ruleset = max(best, key=lambda one: (one.public == viewer.host, one.published_at))
    found = matches[ruleset]
    if found.doubt:
        raise Refused(f"{opening} {found.doubt} {USE_A_FILE}")
    return replace(pinned(found.roster, ruleset), comparison=found.comparison)


# Far more of these are kept than of unpacked games, so a text unpacks only those that it names.
@lru_cache(maxsize=1024)
def _catalogues(ruleset: RuleSet, digest: str) -> tuple[str, ...]:
    return tuple(catalogue.name for catalogue in store.game_data(ruleset).catalogues.values())
