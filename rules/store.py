"""The only writer of rule-set rows, and the cache of their evaluators."""

import hashlib
import threading
from collections import OrderedDict, defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import Max, ProtectedError
from django.utils import timezone

from rules import files, formats, models
from rules.engine.catalogue import Catalogue
from rules.engine.conflicts import refuse_conflicts
from rules.engine.dataformat import GameData, Package
from rules.engine.limits import Refused
from rules.engine.protocol import Evaluator
from rules.engine.roster import RuleSetRef
from rules.games import evaluator_for
from rules.models import RuleSet

#: The parts of a Catalogue that are one plain table each.
TABLES: dict[str, Any] = {
    "factions": models.Faction,
    "stats": models.Stat,
    "options": models.Option,
    "prices": models.Price,
    "rates": models.Rate,
    "constraints": models.Constraint,
    "scenarios": models.Scenario,
    "notes": models.Note,
}

#: How many published rule sets a process keeps in memory.
CACHED = 64

#: The rows of the published rule sets that were evaluated most recently, oldest first.
_rows: OrderedDict[tuple[int, RuleSetRef], RuleSet] = OrderedDict()
_rows_lock = threading.Lock()


def evaluator(ruleset: RuleSet) -> Evaluator:
    if ruleset.published_at is None:
        return _evaluator(ruleset)
    key = ruleset.pk, ruleset.ref
    with _rows_lock:
        _rows[key] = ruleset
        _rows.move_to_end(key)
        if len(_rows) > CACHED:
            _rows.popitem(last=False)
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
        return _read(ruleset)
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


@lru_cache(maxsize=16)
def _game_data(ruleset: RuleSet, digest: str) -> GameData:
    packed = packed_data(ruleset)
    if repacked := data_format(ruleset).repack(packed):
        # Keeping it only saves time, so a store that is busy or full does not fail the reader.
        with suppress(DatabaseError), transaction.atomic():
            stored = models.DataFiles.objects.filter(ruleset=ruleset, ruleset__digest=digest)
            stored.update(packed=repacked)
    data: GameData = data_format(ruleset).unpack(repacked or packed)
    return data


# `published_at` is in the cache key because a rollback or a restore can reuse a primary key.
@lru_cache(maxsize=CACHED)
def _published_catalogue(ruleset: RuleSet, published_at: object) -> Catalogue:
    return _read(ruleset)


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
        _clear(draft)
    draft.name, draft.credits, draft.based_on = source.name, source.credits, source.based_on
    draft.digest, draft.game_details = source.digest, source.game.model_dump(exclude={"key"})
    draft.save()
    for part, model in TABLES.items():
        model.objects.bulk_create(
            model(ruleset=draft, **row.model_dump(mode="json")) for row in getattr(source, part)
        )
    _write_entries(draft, source)


@transaction.atomic
def publish(draft: RuleSet, *, public: bool = False) -> None:
    if draft.has_rows:
        refuse_conflicts(_read(draft))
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
    _clear(ruleset)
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


def _clear(draft: RuleSet) -> None:
    for model in (models.Entry, *TABLES.values()):
        model.objects.filter(ruleset=draft).delete()


def _write_entries(draft: RuleSet, source: Catalogue) -> None:
    factions = {row.key: row for row in models.Faction.objects.filter(ruleset=draft)}
    related = {"faction", "variant_of", "weapons", "craft"}
    rows = {
        entry.key: models.Entry(
            ruleset=draft,
            faction=factions.get(entry.faction),
            **entry.model_dump(mode="json", exclude=related),
        )
        for entry in source.entries
    }
    models.Entry.objects.bulk_create(rows.values())
    variants = [entry for entry in source.entries if entry.variant_of]
    for entry in variants:
        rows[entry.key].variant_of = rows[entry.variant_of]
    models.Entry.objects.bulk_update([rows[entry.key] for entry in variants], ["variant_of"])
    models.Weapon.objects.bulk_create(
        models.Weapon(entry=rows[entry.key], **weapon.model_dump(mode="json"))
        for entry in source.entries
        for weapon in entry.weapons
    )
    models.Craft.objects.bulk_create(
        models.Craft(carrier=rows[entry.key], entry=rows[craft.entry], flights=craft.flights)
        for entry in source.entries
        for craft in entry.craft
    )


def _read(ruleset: RuleSet) -> Catalogue:
    def rows(model: Any, **filters: object) -> dict[int, dict[str, Any]]:
        found = {row.pop("id"): row for row in model.objects.filter(**filters).values()}
        for row in found.values():
            row.pop("ruleset_id", None)
        return found

    tables = {part: rows(model, ruleset=ruleset) for part, model in TABLES.items()}
    entries = rows(models.Entry, ruleset=ruleset)
    weapons, craft = defaultdict(list), defaultdict(list)
    for row in rows(models.Weapon, entry__ruleset=ruleset).values():
        weapons[row.pop("entry_id")].append(row)
    for row in rows(models.Craft, carrier__ruleset=ruleset).values():
        row["entry"] = entries[row.pop("entry_id")]["key"]
        craft[row.pop("carrier_id")].append(row)
    for pk, row in entries.items():
        row["faction"] = tables["factions"].get(row.pop("faction_id"), {}).get("key", "")
        row["variant_of"] = entries.get(row.pop("variant_of_id"), {}).get("key", "")
        row["weapons"], row["craft"] = weapons[pk], craft[pk]
    game = models.Game.objects.values("key", "name", "summary", "accent").get(pk=ruleset.game_id)
    heading = ("key", "version", "name", "based_on", "credits")
    return Catalogue.model_validate(
        {
            "game": game | ruleset.game_details,
            "entries": list(entries.values()),
            **{name: getattr(ruleset, name) for name in heading},
            **{part: list(table.values()) for part, table in tables.items()},
        }
    )
