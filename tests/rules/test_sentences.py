"""Each kind of constraint words itself, in a player's words, from all of its parameters."""

import re

import pytest
from pydantic import BaseModel

from rules.engine import wording
from rules.engine.catalogue import Match
from rules.engine.rule import KINDS, Rule, build
from tests.support.lists import bundled
from tests.support.server import ROOT

FOLDERS = sorted(path.parent.name for path in (ROOT / "fixtures").glob("*/ruleset.yaml"))
#: These only word a problem, or tie a row to an option that has a label of its own.
UNSEEN = {"row", "message", "remedy", "other_remedy", "noun", "plural", "option", "key"}
UNSEEN_BY_KIND = {"notice": {"setting"}}


def said(rule, catalogue):
    return list(rule.sentences(catalogue)), rule.charts()


def changes(value, catalogue, unseen, path):
    """Each way to change one part of a parameter, with the path to that part."""
    if isinstance(value, Match):
        outside = (entry for entry in catalogue.entries if not value.covers(entry))
        yield path, Match(entries=(next(outside, catalogue.entries[0]).key,))
    elif isinstance(value, BaseModel):
        for name in type(value).model_fields.keys() - unseen:
            for place, new in changes(getattr(value, name), catalogue, unseen, f"{path}.{name}"):
                yield place, value.model_copy(update={name: new})
    elif isinstance(value, tuple):
        for at, item in enumerate(value):
            for place, new in changes(item, catalogue, unseen, path):
                yield place, (*value[:at], new, *value[at + 1 :])
    elif isinstance(value, dict):
        for key, item in value.items():
            for place, new in changes(item, catalogue, unseen, path):
                yield place, {**value, key: new}
    elif isinstance(value, bool):
        yield path, not value
    elif isinstance(value, int | float):
        yield path, value + 1
    elif isinstance(value, str):
        keys = (key for key in catalogue.entry if key != value)
        yield path, next(keys, "") if value in catalogue.entry else f"{value}x"


def accepted(rule, catalogue):
    try:
        rule.verify(catalogue)
    except ValueError:
        return False
    return True


@pytest.mark.parametrize("kind", sorted(KINDS))
def test_every_kind_of_constraint_words_itself(kind):
    assert KINDS[kind].sentences is not Rule.sentences


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_change_to_any_parameter_changes_the_sentences_or_the_charts(folder):
    catalogue, silent = bundled(folder).catalogue, set()
    for rule in map(build, catalogue.constraints):
        before, unseen = said(rule, catalogue), UNSEEN | UNSEEN_BY_KIND.get(rule.kind, set())
        assert before[0], rule.row.key
        for path, changed in changes(rule, catalogue, unseen, rule.row.key):
            if accepted(changed, catalogue) and said(changed, catalogue) == before:
                silent.add(path)
    assert not silent


@pytest.mark.parametrize("folder", FOLDERS)
def test_what_a_rule_says_is_whole_sentences(folder):
    for article in bundled(folder).reference.articles:
        for sentence in (*article.sentences, *filter(None, [article.scope])):
            assert re.fullmatch(r"[^a-z].*[.]”?", sentence), (article.title, sentence)
            assert sentence not in article.text


@pytest.mark.parametrize(
    ("match", "words"),
    [
        ({"kinds": ["leader", "infantry"]}, "leaders and infantry units"),
        ({"entries": ["cram"]}, "the Operational C-RAM"),
        ({"options": {"class": ["soft-skin"]}}, "vehicles of class Soft-skin"),
        (
            {"kinds": ["leader"], "options": {"quality": ["d12"], "killer_instinct": [False]}},
            "leaders of quality d12 without “Killer Instinct”",
        ),
    ],
)
def test_a_match_reads_in_the_games_own_words(match, words):
    assert wording.matched(Match(**match), bundled("tomorrows-war").catalogue) == words


def test_a_condition_gives_the_labels_of_its_settings():
    said = wording.scope({"fleet": ("isa",)}, {"hyperspace": (True,)}, bundled("acta").catalogue)
    assert said == (
        "Applies when the fleet is Interstellar Alliance, unless “Battle in hyperspace” is on."
    )
