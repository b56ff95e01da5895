import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

from builder.houserules.forms.entries import EntryForm
from builder.houserules.forms.terms import ConstraintForm
from builder.lists.models import Design
from tests.builder.houserules.conftest import Submitted
from tests.support.cast import text_of
from tests.support.lists import army, bundled, fleet, pick

GQUAN = "entries/narn/gquan/"


@pytest.mark.sqlite
@pytest.mark.parametrize("game", ["acta", "tomorrows-war"])
def test_a_form_sent_untouched_changes_nothing(game):
    catalogue = bundled(game).catalogue
    forms = [
        (ConstraintForm, key) for key in {r.kind: r.key for r in catalogue.constraints}.values()
    ]
    for maker, key in forms + [(EntryForm, entry.key) for entry in catalogue.entries[::60]]:
        page = render_to_string(
            "houserules/group.html", {"group": maker(None, catalogue, key).layout}
        )
        data = QueryDict(mutable=True)
        for name, value in Submitted(page).values.items():
            data.setlist(name, value if isinstance(value, list) else [value])
        form = maker(data, catalogue, key)
        assert form.is_valid(), (key, form.errors)
        assert form.change(catalogue).digest == catalogue.digest, key


def test_a_ships_level_stats_weapons_and_craft_change(acta):
    old = acta.catalogue.entry["narn/gquan"]
    new = f"weapons.{len(old.weapons)}."
    weapon = {
        f"{new}name": "Test gun",
        f"{new}range": 9,
        f"{new}arc": "F",
        f"{new}traits": "AP, Beam",
    }
    figures = {"level": "patrol", "stats.hull": 4, "traits": "Agile", "craft.0.flights": 7}
    acta.save(GQUAN, figures | weapon | {"weapons.0.remove": "on"})
    ship = acta.catalogue.entry["narn/gquan"]
    assert (ship.level, ship.stats["hull"], ship.traits) == ("patrol", 4, ("Agile",))
    assert (ship.confidence, ship.craft[0].flights) == ("house", 7)
    assert ship.weapons[:-1] == old.weapons[1:]
    assert (ship.weapons[-1].range, ship.weapons[-1].traits) == (9, ("AP", "Beam"))


def test_a_wrong_figure_is_refused_and_what_was_typed_is_kept(acta):
    page = acta.refusal(GQUAN, {"stats.hull": -1, "name": "Typed name"})
    assert "Hull must be at least 0" in page
    assert 'value="Typed name"' in page


def test_a_stale_form_does_not_undo_another_organisers_change(war):
    stale = war.filled("entries/dropship/")
    war.save("entries/dropship/", {"cost": 7})
    assert "Someone changed this" in war.refusal("entries/dropship/", stale)


def test_a_new_ship_can_be_bought(acta):
    acta.save("new/?like=narn/gquan", {"name": "Test Cruiser", "level": "raid"})
    acta.save("new/", {"name": "Bare Hull", "faction": "narn", "kind": "ship", "level": "raid"})
    verdict = acta.verdict(fleet("narn", "narn/test-cruiser", "narn/bare-hull", level="raid"))
    assert (verdict.legal, verdict.spent) == (True, 2)


@pytest.mark.sqlite
def test_a_removed_entry_is_flagged_and_one_in_use_stays(acta):
    assert "ban it instead" in acta.refusal("entries/narn/frazi/", {"delete": ""})
    acta.save("new/?like=narn/gquan", {"name": "Test Cruiser"})
    acta.save("entries/narn/test-cruiser/", {"delete": ""})
    assert "unknown-entry" in acta.errors(fleet("narn", "narn/test-cruiser"))


@pytest.mark.sqlite
def test_a_ban_can_be_made_softened_and_lifted(acta):
    narn = fleet("narn", "narn/gquan")
    acta.save("ban/", {"entries": ["narn/gquan"], "factions": ["drazi"]})
    assert acta.errors(narn) == acta.errors(fleet("drazi", "drazi/warbird")) == {"house-ban"}
    page = f"constraints/{acta.catalogue.constraints[-1].key}/"
    acta.save(page, {"row.severity": "warning"})
    assert ("house-ban", "warning") in {(p.code, p.severity) for p in acta.verdict(narn).problems}
    acta.save(page, {"delete": ""})
    assert "house-ban" not in {problem.code for problem in acta.verdict(narn).problems}


@pytest.mark.sqlite
def test_the_allocation_table_changes_what_a_ship_costs(acta):
    page, narn = "constraints/over-budget/", fleet("narn", "narn/gquan", level="raid")
    assert acta.verdict(narn).spent == 2
    assert "needs 6 figures" in acta.refusal(page, {"above": "1, 3"})
    assert "“x” is not a whole number" in acta.refusal(page, {"above": "1, x"})
    acta.save(page, {"above": "1, 3, 4, 8, 16, 32"})
    assert (acta.verdict(narn).spent, acta.catalogue.constraints[0].source) == (3, "house")


def test_prices_and_rates_change_a_total(war):
    war.save("prices/grid/", {"amount": 60})
    war.save("rates/air-control/", {"rate-0.points": 7})
    charges = {charge.label: charge.points for charge in war.verdict(army(grid=True)).charges}
    assert (charges["The Grid"], charges["Air control (Low)"]) == (60, 7)
    assert {p.key for p in war.catalogue.prices if p.source == "house"} == {"grid", "air-control"}


def test_a_fixed_supply_adjustment_overrides_the_players(war):
    page, poor = "settings/supply_adjustment/", army("leader", supply="poor", supply_adjustment=0)
    before = war.verdict(poor).spent
    assert "a value to fix it at" in war.refusal(page, {"fixed": "on"})
    war.save(page, {"default": -3, "fixed": "on"})
    assert (war.verdict(poor).spent, war.verdict(poor).player_priced) == (before - 3, 0)


def test_a_priced_extra_costs_what_the_club_says(war):
    before = war.verdict(army("leader")).spent
    war.save("priced/extra/", {"name": "Medic", "presets.cost": 12})
    verdict = war.verdict(army(pick("leader", 1, pick("extra/medic", cost=1))))
    assert (verdict.spent, verdict.player_priced) == (before + 12, 0)


def test_a_priced_entry_starts_from_the_organisers_own_design(war, clubmate):
    unit = pick("infantry", name="Veterans", figures=6, quality="d10")
    saved = {"game": "tomorrows-war", "name": "Veterans", "document": {**unit, "id": "a"}}
    own = Design.objects.create(owner=war.person.user, **saved)
    other = Design.objects.create(owner=clubmate.user, **saved)
    assert war.person.get(f"{war.url}priced/infantry/?design={other.pk}").status_code == 404
    war.save(f"priced/infantry/?design={own.pk}")
    assert war.verdict(army("infantry/veterans")).spent == war.verdict(army(unit)).spent


def test_the_drafts_pages_list_its_parts(war):
    assert "Strategic dropship" in text_of(war.person.get(war.url, {"q": "drop"}))
    assert "The support share" in war.person.read(war.url + "constraints/")
    assert "Supply adjustment" in war.person.read(war.url + "prices/")
    assert war.person.get(war.url + "entries/nothing/").status_code == 404
