"""What events keep when a list is deleted."""

from builder.events.models import Submission
from builder.lists.models import FleetList


def submitted_revisions(fleet_list: FleetList) -> list[int]:
    found = Submission.objects.filter(revision__fleet_list=fleet_list)
    return list(found.values_list("revision", flat=True))
