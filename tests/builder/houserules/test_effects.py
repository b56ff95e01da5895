"""A house rule either does something, or is refused with the reason."""

import json
import random
from dataclasses import replace
from functools import partial

import pytest
from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict

from builder.core import spreadsheets as sheets
from builder.houserules.columns import Columns
from builder.houserules.forms import entries, terms
from builder.houserules.services import changes, drafts, spreadsheets
from rules.engine import listfile
from rules.engine.limits import Limits, Refused
from rules.engine.roster import Roster, Selection
from rules.games import LOGIC, evaluator_for
from tests.builder.houserules.conftest import Draft
from tests.support.cast import text_of
from tests.support.lists import army, bundled, fleet, pick
from tests.support.server import ROOT


def faults(game, text):
    found = spreadsheets.preview(bundled(game).catalogue, text.encode())
    return [(fault.column, fault.message) for fault in found.faults]


@pytest.mark.sqlite
def test_a_ban_on_a_mixed_fleet_makes_its_lists_illegal(acta):
    lists = [fleet(key, "drazi/warbird", "vree/xill") for key in ("army-of-light", "league")]
    assert [acta.errors(one) for one in lists] == [set(), set()]
    acta.save("ban/", {"factions": ["army-of-light", "league"]})
    assert [acta.errors(one) for one in lists] == [{"house-ban"}, {"house-ban"}]
    assert "banned already" in acta.refusal("ban/", {"factions": ["league"]})


@pytest.mark.sqlite
def test_a_price_for_a_ship_that_is_bought_by_level_is_refused(acta):
    sent = SimpleUploadedFile("a.csv", b"Key,Price\nnarn/gquan,300")
    page = text_of(acta.person.post(acta.url + "spreadsheet/", {"file": sent}))
    assert "Change its level instead" in page
    assert "Apply to the draft" not in page
    assert "cost" not in acta.filled("entries/narn/gquan/")
    assert "cost" not in next(spreadsheets.rows(acta.catalogue))


def test_a_game_without_points_asks_for_no_price(owner, member):
    assert "cost" not in Draft(owner, member, "vargr").filled("priced/squadron/")


def test_a_figure_that_the_game_never_reads_is_refused():
    found = faults("tomorrows-war", "Key,Service from,Tags,Price\ncram,5,elite,9")
    assert [column for column, _ in found] == ["service_from (B)", "tags (C)"]


def test_every_figure_of_the_bundled_ships_can_be_typed_in():
    catalogue = bundled("acta").catalogue
    rows = list(spreadsheets.rows(catalogue))
    copies = [[f"{row[0]}-copy", *row[1:]] for row in rows[1::10]]
    assert spreadsheets.preview(catalogue, sheets.write_csv([rows[0], *copies])).faults == []


@pytest.mark.parametrize("key", ["salvo/missile", "cram"])
def test_a_copy_costs_what_its_original_does(war, key):
    war.save(f"new/?like={key}", {"name": "Ours"})
    for level in (1, 2, 3):
        original, copy = (war.verdict(army(one, tech_level=level)) for one in (key, "ours"))
        assert copy.spent == original.spent > war.verdict(army(tech_level=level)).spent
    assert "tech-level" in war.errors(army(pick("ours", tech_level=2)))
    war.save("entries/ours/", {"delete": ""})
    assert war.catalogue.prices == bundled("tomorrows-war").catalogue.prices


def test_a_spreadsheet_row_is_a_copy_only_if_it_names_its_original():
    [(column, message)] = faults("tomorrows-war", "Name,Kind\nOurs,salvo")
    assert (column, "would cost nothing" in message) == ("cost", True)
    catalogue = bundled("tomorrows-war").catalogue
    after = spreadsheets.apply(catalogue, b"Name,Copy of\nOurs,salvo/missile", catalogue.digest)
    evaluate = evaluator_for(drafts.validated(after)).evaluate
    original, copy = (
        evaluate(listfile.parse(army(k), Limits())) for k in ("salvo/missile", "ours")
    )
    assert copy.verdict.spent == original.verdict.spent == 480


@pytest.mark.sqlite
def test_a_copied_ship_or_fighter_goes_where_its_original_may(acta):
    acta.save("new/?like=ea-third-age/nova", {"name": "Our Nova"})
    acta.save("new/?like=ea-third-age/thunderbolt", {"name": "Our Bolt"})
    ship = pick("ea-third-age/our-nova", 1, "ea-third-age/our-bolt")
    assert acta.errors(fleet("army-of-light", ship, "narn/gquan")) == set()
    for key in ("our-nova", "our-bolt"):
        acta.save(f"entries/ea-third-age/{key}/", {"delete": ""})
    assert acta.catalogue.constraints == bundled("acta").catalogue.constraints


def test_every_list_of_ships_in_the_rules_is_one_that_a_copy_joins():
    catalogue = bundled("acta").catalogue

    def holders(part, name=""):
        if isinstance(part, dict):
            return {found for key, value in part.items() for found in holders(value, key)}
        if isinstance(part, list):
            return {found for item in part for found in holders(item, name)}
        return {name} if part in catalogue.entry else set()

    rules = catalogue.model_dump(mode="json", exclude={"entries"})
    assert holders(rules) <= {*changes.ENTRY_LISTS, "flight"}


@pytest.mark.parametrize(
    ("page", "typed", "reason"),
    [
        ("needs-grid", {"match.tags": "needs-grod"}, "No unit has the tag “needs-grod”"),
        ("needs-grid", {"match.kinds": ["leader"]}, "No unit meets"),
        ("killer-instinct", {"match.options.quality": "d13"}, "Quality cannot be “d13”"),
        ("tech-level", {"setting": "tech"}, "There is no setting “tech”"),
        ("tech-level", {"options": "tech"}, "There is no option “tech”"),
    ],
)
def test_a_constraint_that_could_catch_nothing_is_refused(war, page, typed, reason):
    assert reason in war.refusal(f"constraints/{page}/", typed)


def test_a_rule_that_checks_nothing_has_no_severity(war):
    assert "row.severity" in war.filled("constraints/support-share/")
    assert "row.severity" not in war.filled("constraints/air-defence/")


def test_an_untouched_form_says_that_nothing_changed(war):
    page = "entries/dropship/"
    reply = war.person.post(war.url + page, war.filled(page), follow=True)
    assert "Nothing was changed." in text_of(reply)


def some_values(option):
    if option.type == "dice":
        return [f"2{die}" for die, _ in option.choices]
    known = [value for value, _ in option.choices]
    return known or {"bool": [True, False], "text": ["a"]}.get(option.type) or numbers(option)


def numbers(option):
    low = max(option.minimum or 0, 1)
    return range(low, min(option.maximum or 10, low + 9) + 1)


def witnesses(catalogue, keys):
    """Lists on which a change might show: the examples, and these entries with each value."""
    game = catalogue.game.key
    for path in sorted((ROOT / "fixtures" / game / "examples").glob("*.json")):
        yield listfile.parse(json.loads(path.read_text()), Limits())
    one = [Selection(key, id="a") for key in keys]
    yield from (Roster(game, selections=(selection,)) for selection in one)
    for key, option in catalogue.settings.items():
        for value in some_values(option):
            yield Roster(game, settings={key: value})
    for selection in one:
        for key, option in catalogue.options_of.get(selection.entry, {}).items():
            for value in some_values(option):
                yield Roster(game, selections=(replace(selection, options={key: value}),))
    if "supply_adjustment" in catalogue.settings:
        yield Roster(
            game, settings={"supply": "poor", "supply_adjustment": 5}, selections=(one[0],)
        )


def outcome(evaluator, roster):
    """The verdict, prices and cards, without the marks that say a club has touched a row."""
    evaluation = evaluator.evaluate(roster)
    verdict = evaluation.verdict
    problems = [(p.code, p.severity, p.message, p.remedy) for p in verdict.problems]
    profiles = [evaluation.profile(selection.id) for selection in roster.selections]
    return problems, replace(verdict, problems=()), list(evaluation.cards()), profiles


def shows(before, after, keys):
    old, new = evaluator_for(before), evaluator_for(drafts.validated(after))
    return any(outcome(old, one) != outcome(new, one) for one in witnesses(before, keys))


def retyped(field, chance):
    """Something else that an organiser might put in the field."""
    if isinstance(field, forms.BooleanField):
        return not field.initial
    if isinstance(field, forms.ChoiceField):
        value = chance.choice(field.choices)[0]
        return [value] if isinstance(field, forms.MultipleChoiceField) else value
    if isinstance(field, forms.IntegerField):
        return (field.initial or 0) + chance.choice([1, 2, 500])
    return chance.choice(["Changed", "changed", "3", "3d8"])


def sent(maker, catalogue, key, chance, skip):
    """One field's name, and the catalogue once it is retyped, if the form takes that."""
    fields = maker(None, catalogue, key).fields
    name = chance.choice([n for n in fields if n not in ("seen", *skip)] or ["seen"])
    values = {n: field.initial for n, field in fields.items()}
    if "name" in values and not values["name"]:
        values["name"] = "Ours"
    values[name] = retyped(fields[name], chance)
    data = QueryDict(mutable=True)
    for n, value in values.items():
        if value is not None and (value is not False or isinstance(fields[n], forms.ChoiceField)):
            data.setlist(n, list(map(str, value if isinstance(value, list) else [value])))
    form = maker(data, catalogue, key)
    try:
        after = drafts.validated(form.change(catalogue)) if form.is_valid() else catalogue
    except Refused:
        after = catalogue
    return name, after


#: These describe an entry in the picker and the reference, and say so by their names.
DESCRIPTIVE = ("key", "note", "confidence", "group", "variant_of")


@pytest.mark.parametrize("game", LOGIC)
def test_every_change_that_a_form_accepts_shows_on_some_list(game):
    catalogue, chance = bundled(game).catalogue, random.Random(game)
    every = [entry.key for entry in catalogue.entries]
    pages = {
        entries.EntryForm: every,
        entries.BanForm: [""],
        partial(entries.PricedForm, design=None): [e.key for e in entries.designed(catalogue)],
        terms.PriceForm: [price.key for price in catalogue.prices],
        terms.RatesForm: list(catalogue.tables),
        terms.SettingForm: list(catalogue.settings),
    }
    accepted = 0
    for maker, keys in pages.items():
        for key in chance.choices(keys, k=12) if keys else ():
            name, after = sent(maker, catalogue, key, chance, DESCRIPTIVE)
            if after.digest == catalogue.digest:
                continue
            accepted += 1
            near = [e.key for e in after.entries if catalogue.entry.get(e.key) != e]
            for row in after.constraints[len(catalogue.constraints) :]:
                near += row.params.get("match", {}).get("entries", [])
            near += sorted(every, key=lambda k: not catalogue.prices_of[k])[:20]
            if maker is terms.PriceForm:
                near.sort(key=lambda k: key not in [p.key for p in catalogue.prices_of[k]])
            assert shows(catalogue, after, near), (maker, key, name)
    assert accepted >= 10


@pytest.mark.parametrize("game", LOGIC)
def test_every_cell_that_a_spreadsheet_accepts_shows_on_some_list(game):
    catalogue, chance = bundled(game).catalogue, random.Random(game)
    accepted = 0
    for column in (name for name in Columns(catalogue).names if name not in DESCRIPTIVE):
        key, other = (entry.key for entry in chance.choices(catalogue.entries, k=2))
        texts = {"weapons": "Gun | 9 | F | 2", "craft": f"{other} | 2", "details": "Mass | 3"}
        text = texts.get(column, chance.choice(["3", "2300"]))
        try:
            data = sheets.write_csv([["key", column], [key, text]])
            after = spreadsheets.apply(catalogue, data, catalogue.digest)
        except Refused:
            continue
        if after.digest != catalogue.digest:
            accepted += 1
            assert shows(catalogue, after, [key]), (key, column, text)
    assert accepted >= 3


@pytest.mark.parametrize("game", LOGIC)
def test_every_change_to_a_constraint_shows_on_some_list_or_on_the_rules_page(game):
    """Many figures matter only in a calculator or at a boundary, but each is on the rules page."""
    catalogue, chance = bundled(game).catalogue, random.Random(game)
    skip = ("row.name", "row.text", "message", "remedy", "other_remedy", "plural")

    def page(one):
        reference = evaluator_for(one).reference
        return [replace(article, source="") for article in reference.articles], reference.charts

    before, accepted = page(catalogue), 0
    for row in chance.choices(catalogue.constraints, k=15):
        name, after = sent(terms.ConstraintForm, catalogue, row.key, chance, skip)
        if after.digest != catalogue.digest:
            accepted += 1
            keys = [entry.key for entry in catalogue.entries[:20]]
            assert page(after) != before or shows(catalogue, after, keys), (row.key, name)
    assert accepted
