import hashlib
import json
from functools import cached_property
from typing import Any

from django.db import models

from builder.events.models.event import Event
from rules.engine.protocol import Restrictions
from rules.engine.restrictions import Extras


class Format(models.Model):
    """The settings and restrictions for one list. Each player submits one list per format."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="formats")
    name = models.CharField(max_length=200)
    settings = models.JSONField(default=dict, help_text="The locked ones. Null locks one as unset.")
    extras = models.JSONField(default=dict, help_text="Restrictions beyond the rule set's.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        vars(self).pop("restrictions", None)

    @cached_property
    def restrictions(self) -> Restrictions:
        extras = Extras.model_validate(self.extras)
        return Restrictions(self.name, self.settings, extras.constraints(), extras.banned_factions)

    @property
    def digest(self) -> str:
        """Changes with what decides a verdict, and not with the name or the order of ticks."""
        extras = Extras.model_validate(self.extras)
        quotas = {
            repr((one.minimum, one.maximum, sorted(set(one.kinds)), sorted(set(one.levels))))
            for one in extras.quotas
            if one.minimum or one.maximum is not None
        }
        sets = map(sorted, ({*extras.banned_factions}, {*extras.banned_entries}, quotas))
        terms = json.dumps([self.settings, extras.entered_service_by, *sets], sort_keys=True)
        return hashlib.sha256(terms.encode()).hexdigest()[:16]
