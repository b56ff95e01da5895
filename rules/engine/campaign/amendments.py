"""An organiser's changes to a campaign's setup: checked, and put into words."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from rules.engine.calculators import Field
from rules.engine.campaign import terms
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.setup import MOST, MOST_PLACES, MOST_RESOURCES, Place, Resource, Setup
from rules.engine.limits import Refused, TooLarge
from rules.engine.text import check_text, fold

MOST_NAME = 60
KEY = re.compile(r"[a-z0-9-]{1,40}")


def checked(rules: CampaignRules, setup: Setup, start: list[Field], in_use: Set[str]) -> Setup:
    """`in_use` has the keys of the resources and places that the campaign's record names."""
    if len(setup.resources) > MOST_RESOURCES or len(setup.places) > MOST_PLACES:
        raise TooLarge(f"A campaign can have {MOST_RESOURCES} resources and {MOST_PLACES} places.")
    if not setup.resources or setup.money.key != rules.setup.money.key:
        raise Refused(f"Prices are in {rules.setup.money.name}, so that resource must stay first.")
    _check_rows(setup.resources, rules.setup.resources, in_use)
    _check_rows(setup.places, rules.setup.places, in_use)
    resources = {"", *(one.key for one in setup.resources)}
    if stray := next((one for one in setup.places if one.resource not in resources), None):
        raise Refused(f"{stray.name} yields a resource that the campaign does not have.")
    known = {one.key: one for one in rules.figures}
    for key, value in setup.figures.items():
        if key not in known:
            raise Refused(f"“{key[:60]}” is not one of this campaign's figures.")
        if not known[key].least <= value <= MOST:
            raise Refused(f"{known[key].label} must be from {known[key].least:,} to {MOST:,}.")
    figures = {key: value for key, value in setup.figures.items() if value != known[key].default}
    return replace(setup, figures=figures, start=terms.checked(start, setup.start))


def _check_rows(
    rows: Sequence[Resource | Place], before: Sequence[Resource | Place], in_use: Set[str]
) -> None:
    keys, names = set[str](), set[str]()
    for row in rows:
        check_text(row.name, "A name", MOST_NAME)
        if not (row.name.strip() and KEY.fullmatch(row.key)):
            raise Refused("Each resource and place needs a name, and a key of a-z, 0-9 and “-”.")
        if row.key in keys or (name := fold(row.name) or row.name) in names:
            raise Refused(f"{row.name} is there twice.")
        if any(abs(value) > MOST for value in vars(row).values() if isinstance(value, int)):
            raise Refused(f"The figures of {row.name} must be within {MOST:,} of 0.")
        keys.add(row.key)
        names.add(name)
    if gone := next((one for one in before if one.key in in_use - keys), None):
        raise Refused(
            f"The campaign's record names {gone.name}, so it can be changed but must stay."
        )


def differences(rules: CampaignRules, setup: Setup, start: list[Field]) -> Iterator[str]:
    old, new = (_in_words(rules, one, start) for one in (rules.setup, setup))
    for key, (name, value) in {**old, **new}.items():
        if key not in old or key not in new:
            yield f"Added {name} ({value})" if key in new else f"Removed {name}"
        elif old[key] != new[key]:
            renamed = f"{name}, " * (name != old[key][0])
            yield f"{old[key][0]}: {old[key][1]} → {renamed}{value}"


def _in_words(
    rules: CampaignRules, setup: Setup, start: list[Field]
) -> dict[tuple[str, str], tuple[str, object]]:
    found: dict[tuple[str, str], tuple[str, object]] = {}
    for one in setup.resources:
        found["resource", one.key] = one.name, f"{one.start:,} to start, {one.income:,} income"
    for place in setup.places:
        income = setup.in_words(place.income, place.resource)
        trait = f", {rules.place_traits[place.trait]}" if place.trait in rules.place_traits else ""
        found["place", place.key] = place.name, income + trait
    for figure in rules.figures:
        found["figure", figure.key] = figure.label, setup.figures.get(figure.key, figure.default)
    for field in start:
        found["start", field.key] = (
            f"Starting list, {field.label}",
            setup.start.get(field.key, "any"),
        )
    return found
