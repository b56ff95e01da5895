import re

import pytest
from django.utils.html import strip_tags

from rules import store
from rules.engine.rule import build
from rules.engine.text import titled
from rules.models import RuleSet


def words_on(visitor, url):
    return " ".join(strip_tags(visitor.read(url).partition("<main")[2].partition(">")[2]).split())


@pytest.mark.sqlite
def test_no_rules_page_shows_a_key_or_the_name_of_a_parameter(visitor):
    for ruleset in RuleSet.objects.all():
        catalogue, url = store.catalogue(ruleset), f"/rules/{ruleset.key}/{ruleset.version}/"
        text = words_on(visitor, url) + words_on(visitor, f"{url}charts/")
        labels = [label for option in catalogue.options for _, label in option.choices]
        labels += [row.name for row in (*catalogue.entries, *catalogue.constraints)]
        labels += [row.text for row in (*catalogue.notes, *catalogue.constraints)]
        prose = " ".join((*labels, *(o.label for o in catalogue.options))).lower()
        rows = (*catalogue.entries, *catalogue.factions, *catalogue.options, *catalogue.scenarios)
        keys = {row.key for row in rows} | {*catalogue.tables}
        keys |= {tag for entry in catalogue.entries for tag in entry.tags}
        keys |= {str(value) for option in catalogue.options for value, _ in option.choices}
        names = {name for row in catalogue.constraints for name in type(build(row)).model_fields}
        # A key that is also the game's own word for the thing is no leak.
        slugs = [key for key in keys if re.search("[-/_]", key) and key not in prose]
        leaks = [key for key in slugs if re.search(rf"\b{re.escape(key)}\b", text)]
        leaks += re.findall(r"\w+_\w+|[{}\[\]]|\b(?:True|False|None\b(?! costs))", text)
        leaks += [name for name in names if f". {titled(name)}: " in text]
        leaks += re.findall(r"\b(?:Numerator|Denominator|Match:|Cram|Heavy artillery at)", text)
        assert not leaks, url


@pytest.mark.parametrize("source", ["printed", "fan", "ruling", "missing"])
def test_the_rules_can_be_narrowed_to_one_source(visitor, source):
    parts = visitor.get("/rules/acta/1/", {"source": source}).context["parts"]
    assert {one.source for _, _, cards in parts for card in cards for one in card} == {source}


def test_the_rules_can_be_searched(visitor):
    page = visitor.read("/rules/acta/1/", q="gaim queen")
    assert ("Gaim queens" in page, "Drazi initiative" in page) == (True, False)
    assert "No rule matches." in visitor.read("/rules/acta/1/", q="zzz")


def test_the_chart_takes_any_points_and_says_what_is_wrong_with_others(visitor):
    url = "/rules/acta/1/charts/"
    assert "7 war points" in visitor.read(url, **{"value.points": 7, "value.level": "war"})
    assert "from 1 to 999" in visitor.read(url, **{"value.points": "many"})
    assert "What the points buy" not in visitor.read("/rules/tomorrows-war/1/charts/")
