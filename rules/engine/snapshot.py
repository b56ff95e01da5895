"""What another program's roster says of its own selections. It stands in for data that is missing.

It is part of the list file, so it goes wherever the list goes, and is deleted with it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from rules.engine.limits import Limits, Refused, TooLarge, size_text
from rules.engine.text import check_text

if TYPE_CHECKING:
    from pydantic import TypeAdapter

LARGEST = 10**12
#: About what a roster file spends on the markup around one text.
MARKUP_BYTES = 25


class _Closed:
    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid", "allow_inf_nan": False}


@dataclass(frozen=True)
class DataFile(_Closed):
    """A game system or a catalogue that the roster was saved with."""

    id: str
    name: str = ""
    revision: str = ""


@dataclass(frozen=True)
class CostType(_Closed):
    name: str
    #: The roster's total and its limit, where it states them.
    total: float | None = None
    limit: float | None = None


@dataclass(frozen=True)
class SavedProfile(_Closed):
    name: str
    type: str = ""
    #: Each is a name and a text.
    characteristics: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class SavedRule(_Closed):
    name: str
    text: str = ""


@dataclass(frozen=True)
class Record(_Closed):
    """One selection as it was saved, without the player's own name and notes."""

    entry: str
    name: str = ""
    type: str = ""
    category: str = ""
    #: The group that it was chosen from.
    group_id: str = ""
    group: str = ""
    #: Of one copy, without what it holds, by the id of the cost type.
    costs: dict[str, float] = field(default_factory=dict)
    #: Keys of the snapshot's profiles and rules.
    profiles: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Snapshot(_Closed):
    system: DataFile
    catalogues: tuple[DataFile, ...] = ()
    cost_types: dict[str, CostType] = field(default_factory=dict)
    #: By the selection's id.
    records: dict[str, Record] = field(default_factory=dict)
    profiles: dict[str, SavedProfile] = field(default_factory=dict)
    rules: dict[str, SavedRule] = field(default_factory=dict)

    def of(self, selections: Iterable[tuple[str, str]]) -> "Snapshot":
        """The snapshot of just these selections, each given as its id and its entry.

        One that was made later, as by copying, takes the first record of its entry.
        """
        by_entry = {record.entry: record for record in reversed(self.records.values())}
        records = {}
        for key, entry in selections:
            own = self.records.get(key)
            if record := own if own and own.entry == entry else by_entry.get(entry):
                records[key] = record
        kept = records.values()
        return replace(
            self,
            records=records,
            profiles={key: self.profiles[key] for one in kept for key in one.profiles},
            rules={key: self.rules[key] for one in kept for key in one.rules},
        )

    def check(self, limits: Limits) -> None:
        """Refuses one that, with its shared texts written out, is larger than a roster may be."""
        profiles = {key: _weight(one) for key, one in self.profiles.items()}
        rules = {key: _weight(one) for key, one in self.rules.items()}
        size = 0
        for record in self.records.values():
            size += _weight(record) + sum(map(profiles.__getitem__, record.profiles))
            size += sum(map(rules.__getitem__, record.rules))
            if size > limits.roster_bytes:
                raise TooLarge(
                    "With each unit's profiles and rules written out, a roster can be at most "
                    f"{size_text(limits.roster_bytes)}."
                )

    def dump(self) -> dict[str, Any]:
        document: dict[str, Any] = _adapter().dump_python(self, mode="json", exclude_defaults=True)
        return document


def restore(document: Any) -> Snapshot:
    return _adapter().validate_python(document)


def parse(document: Any, limits: Limits) -> Snapshot:
    """The `snapshot` of a list file."""
    from pydantic import ValidationError

    try:
        snapshot = restore(document)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(c for c in ".".join(map(str, first["loc"]))[:100] if c.isprintable())
        raise Refused(f"The snapshot is wrong at “{place or 'its top'}”: {first['msg']}.") from None
    for value in _values(snapshot):
        if isinstance(value, str):
            check_text(value, "A text in the snapshot", limits.file_bytes)
        elif abs(value) >= LARGEST:
            raise Refused("A number in the snapshot is too large.")
    if not snapshot.system.id:
        raise Refused("The snapshot does not name its game system.")
    if len(snapshot.cost_types) > limits.name:
        raise TooLarge(f"A roster can have at most {limits.name} types of cost.")
    for record in snapshot.records.values():
        for kind, keys, known in (
            ("profile", record.profiles, snapshot.profiles),
            ("rule", record.rules, snapshot.rules),
            ("cost type", record.costs, snapshot.cost_types),
        ):
            if lacking := [key for key in keys if key not in known]:
                raise Refused(f"The snapshot names the {kind} “{lacking[0][:60]}” but lacks it.")
    return snapshot


@cache
def _adapter() -> "TypeAdapter[Snapshot]":
    from pydantic import TypeAdapter

    return TypeAdapter(Snapshot)


def _values(value: object) -> Iterator[str | float]:
    """Every text and number in it, keys included."""
    if isinstance(value, str | int | float):
        yield value
    elif isinstance(value, _Closed):
        yield from _values(tuple(vars(value).values()))
    elif isinstance(value, dict | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            yield from _values(part)


def _weight(value: object) -> int:
    return sum(len(str(one)) + MARKUP_BYTES for one in _values(value))
