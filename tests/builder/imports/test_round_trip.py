import random
from dataclasses import replace

import pytest

from builder.accounts.viewer import Viewer
from builder.exports import text
from builder.imports.importer import open_any
from builder.lists.evaluation import pinned
from rules import store
from rules.engine.roster import Roster, Selection
from rules.models import RuleSet

WORDS = [
    *("", "", "", "Hand of Fate", "2x Omega", 'The "Big" *One*', "a // b", "[b]x[/b] (y", "Narn"),
    *("Legal: 5", "Cost: 3 · Reduced", "- 1x Nova", "Untitled list", "Player: 1", "Łódź | 艦隊:"),
]


def some_values(options, draw):
    def value(option):
        low = max(option.minimum or 0, 1)
        return {
            "bool": lambda: True,
            "int": lambda: min(low + draw.randrange(4), option.maximum or 99),
            "choice": lambda: draw.choice(option.choices)[0],
            "dice": lambda: f"{low}{draw.choice(option.choices)[0]}",
            "text": lambda: draw.choice(WORDS[3:]),
        }[option.type]()

    return {key: value(o) for key, o in options.items() if o.required or draw.random() < 0.3}


def some_list(ruleset, draw):
    catalogue, evaluator = store.catalogue(ruleset), store.evaluator(ruleset)

    def selection(key, depth):
        alone = Roster(catalogue.game.key, selections=(Selection(key, "it"),))
        offers = evaluator.evaluate(alone).offers("it") if depth < 2 else ()
        held = draw.sample(offers, min(len(offers), draw.randrange(3)))
        return Selection(
            key,
            count=draw.randint(1, 3),
            name=draw.choice(WORDS),
            notes=draw.choice(WORDS),
            options=some_values(catalogue.options_of[key], draw),
            selections=tuple(selection(offer.entry, depth + 1) for offer in held),
        )

    entries = draw.choices(catalogue.entries, k=draw.randrange(6))
    roster = Roster(
        catalogue.game.key,
        **{key: draw.choice(WORDS) for key in ("name", "notes", "player")},
        settings=some_values(catalogue.settings, draw),
        selections=tuple(selection(entry.key, 0) for entry in entries),
    )
    if draw.random() < 0.15:
        roster = replace(roster, name=pinned(roster, ruleset).default_name)
    return pinned(roster, ruleset)


def content(evaluated):
    def fields(place):
        return [(field.key, repr(field.value)) for field in evaluated.evaluation.fields(place)]

    def of(selections):
        return sorted(
            (s.entry, s.count, s.name, s.notes, fields(s.id), of(s.selections)) for s in selections
        )

    roster = evaluated.roster
    heading = (evaluated.ruleset, roster.name, roster.player, roster.notes, fields(None))
    return (*heading, of(roster.selections))


@pytest.mark.parametrize("style", text.STYLES)
def test_any_list_under_any_bundled_rules_reads_back_from_its_text(db, style):
    for ruleset in RuleSet.objects.order_by("key", "version"):
        for seed in range(6):
            evaluated = some_list(ruleset, random.Random(f"{style} {ruleset} {seed}"))
            written = text.write(evaluated, text.STYLES[style])

            again = open_any(written.encode(), Viewer(host=True))

            assert content(again) == content(evaluated), written
