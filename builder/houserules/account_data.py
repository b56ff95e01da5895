"""An account's own games and rule sets: exported and deleted."""

from contextlib import suppress

from builder.accounts.models import User
from builder.accounts.registry import AccountData, Files
from builder.houserules import owners
from builder.houserules.models import PlayerRuleSet
from rules import files, store
from rules.engine.limits import Refused
from rules.models import RuleSet


def export(user: User) -> Files:
    """Each version, as a file that `battleline rules add` takes."""
    for ruleset in RuleSet.objects.filter(owners.held_by(user)):
        stem = f"games/{ruleset.key}-{ruleset.version}{'' if ruleset.published_at else '-draft'}"
        if ruleset.has_rows:
            yield f"{stem}.json", files.write(store.catalogue(ruleset), as_json=True)
        else:
            data_format = store.data_format(ruleset)
            data = data_format.write_data(store.packed_data(ruleset))
            yield f"{stem}.{data_format.data_extension}", data


def delete(user: User) -> None:
    while delete_some(user):
        pass


def delete_some(user: User) -> bool:
    """A version that someone's list or record is on stays, with no owner."""
    if ruleset := RuleSet.objects.filter(owners.held_by(user)).first():
        PlayerRuleSet.objects.filter(ruleset=ruleset).delete()
        with suppress(Refused):
            store.delete(ruleset)
    return ruleset is not None


ACCOUNT_DATA = AccountData(export, delete, delete_some=delete_some)
