"""The only writer of rule-set rows, and the cache of their evaluators."""

import hashlib
import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from cachetools import LRUCache
from django.db import DatabaseError, transaction
from django.db.models import Max, ProtectedError
from django.utils import timezone

from rules import files, formats, models
from rules.catalogue_rows import delete_rows, read_rows, write_rows
from rules.engine.catalogue import Catalogue
from rules.engine.conflicts import refuse_conflicts
from rules.engine.dataformat import GameData, Package
from rules.engine.limits import Refused
from rules.engine.protocol import Evaluator
from rules.engine.roster import RuleSetRef
from rules.games import evaluator_for
from rules.models import RuleSet

#: How many published rule sets a process keeps in memory.
CACHED = 64

#: The rows of the published rule sets that were evaluated most recently.
_rows: LRUCache[tuple[int, RuleSetRef], RuleSet] = LRUCache(CACHED)
_rows_lock = threading.Lock()


def evaluator(ruleset: RuleSet) -> Evaluator:
    if ruleset.published_at is None:
        return _evaluator(ruleset)
    key = ruleset.pk, ruleset.ref
    with _rows_lock:
        _rows[key] = ruleset
    return _published_evaluator(ruleset, ruleset.published_at)


def published(pk: int, ref: RuleSetRef) -> RuleSet:
    """A published rule set's row, with no query if it was evaluated lately.

    `ref` is part of the cache's key because a restored store may reuse a primary key.
    """
    with _rows_lock:
        cached = _rows.get((pk, ref))
    return cached or RuleSet.objects.select_related("game").get(pk=pk)


def catalogue(ruleset: RuleSet) -> Catalogue:
    require_rows(ruleset)
    if ruleset.published_at is None:
        return read_rows(ruleset)
    return _published_catalogue(ruleset, ruleset.published_at)


def data_format(ruleset: RuleSet) -> formats.AnyFormat:
    """The format of a rule set that has no rows."""
    return formats.FORMATS[ruleset.format]


def game_data(ruleset: RuleSet) -> GameData:
    """The content of a rule set that has no rows. It never changes, even in a draft."""
    return _game_data(ruleset, ruleset.digest)


def packed_data(ruleset: RuleSet) -> bytes:
    return bytes(models.DataFiles.objects.get(ruleset=ruleset).packed)


def require_rows(ruleset: RuleSet) -> None:
    """Refuse a rule set that cannot be edited, because it is another program's data."""
    if not ruleset.has_rows:
        name = data_format(ruleset).name
        raise Refused(f"{ruleset} is {name} data. It is changed by uploading newer data.")


def repack(ruleset: RuleSet) -> bytes:
    """Its packed data, packed and stored afresh if another release packed it."""
    packed, digest = packed_data(ruleset), ruleset.digest
    if repacked := data_format(ruleset).repack(packed):
        # Keeping it only saves time, so a store that is busy or full does not fail the reader.
        with suppress(DatabaseError), transaction.atomic():
            stored = models.DataFiles.objects.filter(ruleset=ruleset, ruleset__digest=digest)
            stored.update(packed=repacked)
    return repacked or packed


@lru_cache(maxsize=16)
def _game_data(ruleset: RuleSet, digest: str) -> GameData:
    data: GameData = data_format(ruleset).unpack(repack(ruleset))
    return data


# `published_at` is in the cache key because a rollback or a restore can reuse a primary key.
@lru_cache(maxsize=CACHED)
def _published_catalogue(ruleset: RuleSet, published_at: object) -> Catalogue:
    return read_rows(ruleset)


@lru_cache(maxsize=CACHED)
def _published_evaluator(ruleset: RuleSet, published_at: object) -> Evaluator:
    return _evaluator(ruleset)


def _evaluator(ruleset: RuleSet) -> Evaluator:
    if ruleset.has_rows:
        return evaluator_for(catalogue(ruleset))
    return data_format(ruleset).evaluator(game_data(ruleset), str(ruleset))


@transaction.atomic
def create_draft(source: Catalogue, fingerprint: str = "", *, backfill: bool = False) -> RuleSet:
    """A draft under the catalogue's key. Its version is the catalogue's, or the next one free.

    With `backfill`, it may take a free number below the newest.
    """
    game, _ = models.Game.objects.get_or_create(
        key=source.game.key, scope="", defaults=source.game.model_dump()
    )
    taken = set(RuleSet.objects.filter(key=source.key).values_list("version", flat=True))
    keeps = backfill and source.version not in taken
    version = source.version if keeps else max(source.version, max(taken, default=0) + 1)
    draft = RuleSet(game=game, key=source.key, version=version, fingerprint=fingerprint)
    save_draft(draft, source)
    return draft


@transaction.atomic
def create_data_draft(source: Package, key: str, name: str, scope: str = "") -> RuleSet:
    """A draft of the key's next version, made of another program's data.

    `scope` is the uploading club or player. Each has its own `Game` row, so that the name which
    one's data gives a game is never shown to another.
    """
    summary = f"From {formats.FORMATS[source.format].name} data."
    details = {"name": source.name, "summary": summary, "accent": "teal"}
    game, _ = models.Game.objects.get_or_create(key=source.game_key, scope=scope, defaults=details)
    newest = RuleSet.objects.filter(key=key).aggregate(n=Max("version", default=0))["n"]
    draft = RuleSet.objects.create(
        game=game,
        key=key,
        version=newest + 1,
        name=name,
        game_details=details,
        format=source.format,
        credits=source.credits,
        digest=source.digest,
    )
    models.DataFiles.objects.create(ruleset=draft, revisions=source.revisions, packed=source.packed)
    return draft


@transaction.atomic
def save_draft(draft: RuleSet, source: Catalogue) -> None:
    if draft.pk:
        if RuleSet.objects.select_for_update().get(pk=draft.pk).published_at:
            raise Refused(f"{draft} is published, so it cannot be changed. Copy it to a draft.")
        delete_rows(draft)
    draft.name, draft.credits, draft.based_on = source.name, source.credits, source.based_on
    draft.digest, draft.game_details = source.digest, source.game.model_dump(exclude={"key"})
    draft.save()
    write_rows(draft, source)


@transaction.atomic
def publish(draft: RuleSet, *, public: bool = False) -> None:
    if draft.has_rows:
        refuse_conflicts(read_rows(draft))
    draft.published_at, draft.public = timezone.now(), public
    draft.save(update_fields=["published_at", "public"])
    _update_game(draft, draft.game_details)


def renumber(draft: RuleSet) -> None:
    """Make the draft the newest version of its key, if another has overtaken it."""
    newest = RuleSet.objects.filter(key=draft.key).aggregate(n=Max("version"))["n"]
    if newest > draft.version:
        draft.version = newest + 1
        draft.save(update_fields=["version"])


@transaction.atomic
def discard(draft: RuleSet) -> None:
    if RuleSet.objects.select_for_update().get(pk=draft.pk).published_at:
        raise Refused(f"{draft} is published, so it cannot be discarded.")
    delete(draft)


@transaction.atomic
def delete(ruleset: RuleSet) -> None:
    """Refused if a list or a record is on it."""
    delete_rows(ruleset)
    try:
        RuleSet.objects.filter(pk=ruleset.pk).delete()
    except ProtectedError:
        raise Refused(f"A list is on {ruleset}, or was on it, so it stays.") from None
    models.Game.objects.filter(pk=ruleset.game_id, rulesets=None).delete()


def rescope(ruleset: RuleSet, scope: str) -> None:
    """Move every version of some uploaded data to another owner's row for its game."""
    game = ruleset.game
    details = {"name": game.name, "summary": game.summary, "accent": game.accent}
    theirs, _ = models.Game.objects.get_or_create(key=game.key, scope=scope, defaults=details)
    RuleSet.objects.filter(key=ruleset.key).update(game=theirs)
    models.Game.objects.filter(pk=game.pk, rulesets=None).delete()


def unloaded(root: Path) -> list[tuple[str, dict[str, bytes]]]:
    """The fingerprint and the files of each folder that no public rule set was made from."""
    loaded = set(RuleSet.objects.filter(public=True).values_list("fingerprint", flat=True))
    found = []
    for folder in sorted(path.parent for path in root.glob("*/ruleset.yaml")):
        contents = files.folder_files(folder)
        fingerprint = hashlib.sha256(repr(sorted(contents.items())).encode()).hexdigest()
        if fingerprint not in loaded:
            found.append((fingerprint, contents))
    return found


def load_bundled(root: Path) -> None:
    """Publish each folder's rule set, unless it is published already."""
    for fingerprint, contents in unloaded(root):
        source = files.read(contents)
        same = RuleSet.objects.filter(public=True, key=source.key, digest=source.digest)
        if not same.filter(version__gte=source.version).exists():
            with transaction.atomic():
                publish(create_draft(source, fingerprint, backfill=True), public=True)
        elif unchanged := same.filter(version=source.version).first():
            # The digest leaves out the game's name, so a new name alone is not a new version.
            _update_game(unchanged, source.game.model_dump(exclude={"key"}))


def _update_game(ruleset: RuleSet, details: dict[str, str]) -> None:
    """Give the game this name, summary and accent, if the rule set is the one that names it."""
    game = ruleset.game
    changed = {field: value for field, value in details.items() if getattr(game, field) != value}
    if changed and _names_game(ruleset):
        for field, value in changed.items():
            setattr(game, field, value)
        game.save(update_fields=list(changed))
        with _rows_lock:
            _rows.clear()


def _names_game(ruleset: RuleSet) -> bool:
    """Whether this is the newest version of its game's own rules, and not a variation of them."""
    others = RuleSet.objects.filter(game=ruleset.game_id, published_at__isnull=False)
    if others.filter(key=ruleset.key, version__gt=ruleset.version).exists():
        return False
    if not ruleset.public:
        # Any other rule set of the game may be another club's, which would see the new name too.
        return ruleset.key == ruleset.game.key or not others.exclude(key=ruleset.key).exists()
    keys = list(others.filter(public=True).order_by("pk").values_list("key", flat=True))
    return ruleset.key == (ruleset.game.key if ruleset.game.key in keys else keys[0])
