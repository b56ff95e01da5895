"""The restrictions that an organiser can add to a format, and the constraints that they become."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.engine.catalogue import Constraint, Figure, Name, Record
from rules.engine.text import listed, titled
from rules.engine.wording import inline, plural

Keys = Annotated[tuple[Name, ...], Field(max_length=2_000)]


class Quota(Record):
    """So many models of a kind, or of some levels."""

    minimum: Figure = 0
    maximum: Figure | None = None
    kinds: Keys = ()
    levels: Keys = ()

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.maximum is not None and self.minimum > self.maximum:
            raise ValueError("the minimum is more than the maximum")
        return self

    def nouns(self, names: Mapping[str, str]) -> tuple[str, str]:
        """For one and for many. `names` has the name of any kind that its key does not spell."""
        levels = f" of {listed(self.levels, 'or')} level" if self.levels else ""
        kinds = [inline(names.get(kind) or titled(kind)) for kind in self.kinds] or ["model"]
        return listed(kinds, "or") + levels, listed(map(plural, kinds), "or") + levels

    def in_words(self, names: Mapping[str, str]) -> str:
        one, many = self.nouns(names)
        if self.maximum == 0:
            return f"No {many}"
        least = [f"at least {self.minimum}"] if self.minimum else []
        most = [] if self.maximum is None else [f"at most {self.maximum}"]
        text = f"{listed(least + most)} {one if (self.maximum or self.minimum) == 1 else many}"
        return text[:1].upper() + text[1:]


class Extras(Record):
    banned_factions: Keys = ()
    banned_entries: Keys = ()
    entered_service_by: Figure | None = None
    quotas: Annotated[tuple[Quota, ...], Field(max_length=20)] = ()

    def constraints(self) -> tuple[Constraint, ...]:
        rows: list[tuple[str, str, str, dict[str, object]]] = []
        message = "{name} is not allowed at this event."
        for part, keys in (("factions", self.banned_factions), ("entries", self.banned_entries)):
            if keys:
                params = {"match": {part: keys}, "message": message}
                rows.append(("event-ban", "ban", "Banned at this event", dict(params)))
        if (year := self.entered_service_by) is not None:
            for carried in (False, True):
                dated: dict[str, object] = {"year": year, "carried": carried}
                rows.append(("event-date", "entered-service-by", f"In service by {year}", dated))
        for quota in self.quotas:
            counts: dict[str, object] = {"minimum": quota.minimum, "maximum": quota.maximum}
            counts["match"] = {"kinds": quota.kinds, "levels": quota.levels}
            counts["noun"], counts["plural"] = quota.nouns({})
            rows.append(("event-count", "count", quota.in_words({})[:200] or "Count", counts))
        return tuple(
            Constraint(key=key, kind=kind, name=name, params=params)
            for key, kind, name, params in rows
        )
