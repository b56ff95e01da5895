"""A list as its blank board had it. A phone starts a battle from that, perhaps days later."""

import re

from django.core import signing
from django.db import IntegrityError, transaction

from builder.accounts.viewer import Viewer
from builder.battles.models import Battle
from builder.battles.services import battles
from builder.battles.services.access import battle_access
from builder.lists.evaluation import EvaluatedList
from builder.lists.models import ID_LETTERS
from rules.engine import listfile
from rules.engine.limits import Refused
from rules.models import RuleSet

BATTLE_ID = re.compile(f"[{ID_LETTERS}]{{12}}")
SALT = "battles.blank"


def seal(evaluated: EvaluatedList, source: str) -> str:
    """Signed, since it opens the list's rule set to whoever sends it back."""
    ruleset = evaluated.ruleset and [evaluated.ruleset.pk, evaluated.ruleset.digest]
    content = [listfile.dump(evaluated.roster), ruleset, source]
    return signing.Signer(salt=SALT).sign_object(content, compress=True)


def start(viewer: Viewer, battle_id: str, sealed: str) -> None:
    """Does nothing if the viewer has the battle already."""
    if not BATTLE_ID.fullmatch(battle_id):
        raise Refused("That is not the address of a game.")
    if not Battle.objects.filter(pk=battle_id).exists():
        try:
            with transaction.atomic():
                battles.start(viewer, *_unseal(sealed), battle_id)
        except IntegrityError:
            # Two tabs sent it at once.
            if not Battle.objects.filter(pk=battle_id).exists():
                raise
    battle_access(viewer, battle_id)


def _unseal(sealed: str) -> tuple[EvaluatedList, str]:
    try:
        document, named, source = signing.Signer(salt=SALT).unsign_object(sealed)
    except signing.BadSignature:
        raise Refused("This server does not know the page that this game began on.") from None
    ruleset = named and RuleSet.objects.filter(pk=named[0], digest=named[1]).first()
    if named and not ruleset:
        raise Refused("The rules that this game began under have been deleted.")
    return EvaluatedList(listfile.restore(document), ruleset), source
