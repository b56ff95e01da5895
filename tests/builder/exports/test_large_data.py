"""Pages about one list or event never price every unit in a game's data."""

from builder.houserules.services import imports
from rules.battlescribe.reference import BattleScribeReference
from tests.builder.imports.test_unchecked import bring, event_for
from tests.support.datafiles import data


def test_a_sheet_its_texts_and_an_event_leave_the_other_units_alone(owner, club, monkeypatch):
    imports.add(data(), None)
    page = bring(owner).get_absolute_url()
    event, _ = event_for(owner, club, "bs-skiffs")
    asked = []
    for name in ("entries", "facets"):
        watch = property(lambda _, name=name: asked.append(name) or {})
        monkeypatch.setattr(BattleScribeReference, name, watch)
    for url in (page, page + "sheet/", page + "share/", event.get_absolute_url()):
        assert owner.get(url).status_code == 200
    assert "2x Skiff" in owner.read(page + "sheet/", **{"as": "txt"})
    assert asked == []
