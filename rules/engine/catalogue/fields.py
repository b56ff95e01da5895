"""The base class of a catalogue's records, and the types of their fields."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from rules.engine.roster import Value

Severity = Literal["error", "warning", "note"]
Source = Literal["printed", "fan", "ruling", "missing", "house"]
SOURCES: Mapping[str, str] = {
    "printed": "Printed rule",
    "fan": "Fan source",
    "ruling": "Our ruling",
    "missing": "Missing figure",
    "house": "House rule",
}
CONFIDENCE: Mapping[str, str] = {
    "printed": "Checked against the printed profile",
    "two-sources": "Two fan sources agree",
    "one-source": "From one fan source, not checked against the books",
    "disputed": "Fan sources disagree",
    "house": "Entered by a club or a player",
}

PRINTABLE = r"^[^\x00-\x08\x0b\x0c\x0e-\x1f]*$"
Key = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_/-]*$", max_length=100)]
OptionalKey = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_/-]*$", max_length=100)]
Name = Annotated[str, StringConstraints(pattern=PRINTABLE, min_length=1, max_length=200)]
Short = Annotated[str, StringConstraints(pattern=PRINTABLE, max_length=200)]
Text = Annotated[str, StringConstraints(pattern=PRINTABLE, max_length=20_000)]
Points = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Figure = Annotated[int, Field(ge=0, le=10_000)]
MOST_BOXES = 1_000
Boxes = Annotated[int, Field(ge=1, le=MOST_BOXES)]
#: Values under the keys of a catalogue's `stats`.
Stats = dict[Key, Points | Name]
#: Setting or option keys, each with the values for which the condition holds.
Condition = dict[str, tuple[Value, ...]]


def holds(condition: Condition, values: Mapping[str, Value]) -> bool:
    return all(values.get(key) in accepted for key, accepted in condition.items())


class Record(BaseModel):
    # A command uses few of the kinds of record, so each is built when it is first needed.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
