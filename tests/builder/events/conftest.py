import pytest

from builder.events.models import Event
from tests.support.events import add_format, new_event, submit
from tests.support.lists import fleet, pick


@pytest.fixture
def event(owner, club):
    new_event(owner, club)
    return Event.objects.get()


@pytest.fixture
def raid(owner, event):
    return add_format(owner, event, value_points=3, value_level="raid")


@pytest.fixture
def entry(clubmate, raid):
    fleet_list = clubmate.start(
        fleet("vree", {**pick("vree/xill", notes="plan"), "id": "x"}, name="Saucers")
    )
    submit(clubmate, raid, fleet_list)
    return fleet_list
