"""Opens all that a store holds, and says what it found."""

from builder.accounts.models import User
from builder.battles.models import Battle
from builder.events.models import Submission
from builder.events.services.submissions import evaluate_submission
from builder.lists import queries, shares
from builder.lists.evaluation import evaluate_revision
from builder.lists.models import UNCHECKED, Design, FleetList, Folder, Share
from builder.notices.models import Notice
from tests.released import derived


def told(evaluated):
    verdict = evaluated.verdict
    lines = [f"{line.title} {line.name}".strip() for line in verdict.every_line()]
    errors = sorted(problem.code for problem in verdict.errors)
    return f"{evaluated.roster.title} ({', '.join(lines)}): {float(verdict.spent):g} {errors}"


def contents():
    """A release is compared on the keys that it recorded. So add keys, and change none."""
    boards = derived.boards()
    assert all(board["sides"][0]["in action"] for board in boards.values())
    return {
        "signs in": User.objects.get(username="owner").check_password("a long password"),
        "lists": {one.pk: [one.name, one.legal] for one in FleetList.objects.order_by("pk")},
        "revisions": [told(evaluate_revision(one)) for one in queries.revisions().order_by("pk")],
        "links": [told(shares.evaluate_share(one)) for one in Share.objects.all()],
        "submissions": [told(evaluate_submission(one)) for one in Submission.objects.all()],
        "designs": [one.selection.entry for one in Design.objects.all()],
        "battles": [[one.name, one.moves.count()] for one in Battle.objects.all()],
        "boards": boards,
        "tournaments": derived.tournaments(),
        "campaigns": derived.campaigns(),
        "folders": {one.name: one.lists.count() for one in Folder.objects.all()},
        "unchecked": [one.name for one in FleetList.objects.filter(UNCHECKED)],
        "notices": [one.text for one in Notice.objects.all()],
    }
