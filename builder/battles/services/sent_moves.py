"""A move as it is sent, by a phone, a form or the API."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from rules.engine.limits import Refused

MoveId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Key = Annotated[str, Field(max_length=500)]
Whole = Annotated[int, Field(ge=-(10**9), le=10**9)]


class SentChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    unit: Key
    counter: Key
    how: Literal["set", "add"]
    value: Whole


class SentMove(BaseModel):
    """One of: an `action` of a `unit`, plain `changes`, a `stage` to go on to, or `undoes`.

    A phone sends an action with the `changes` that it gave there, and its own `clock`.
    """

    model_config = ConfigDict(extra="forbid")

    id: MoveId
    clock: Annotated[int, Field(ge=1)] | None = None
    side: Annotated[int, Field(ge=0, le=1)] | None = None
    unit: Key = ""
    action: Key = ""
    inputs: Annotated[dict[Key, Whole], Field(max_length=100)] = {}
    changes: Annotated[list[SentChange], Field(max_length=2_000)] | None = None
    stage: Annotated[int, Field(ge=1, le=10**6)] | None = None
    undoes: MoveId | None = None

    @model_validator(mode="after")
    def one_kind(self) -> "SentMove":
        if sum(map(bool, (self.action or self.changes, self.stage, self.undoes))) != 1:
            raise ValueError("give one of “action”, “changes”, “stage” and “undoes”")
        return self


def parse(sent: Any) -> SentMove:
    """From JSON text, or from what it decodes to."""
    try:
        return (
            SentMove.model_validate_json(sent)
            if type(sent) is str
            else SentMove.model_validate(sent)
        )
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80]
        cause = first["msg"].removeprefix("Value error, ")
        raise Refused(f"That is not a move. {place or 'As a whole'}: {cause}.") from None
