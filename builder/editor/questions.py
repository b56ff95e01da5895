"""What the editor asks when an edit was not made, so that nothing typed is lost."""

from collections.abc import Mapping

from builder.core.outbox import Choice, Outcome, Question
from builder.editor.forms import form_data
from builder.lists import edits
from rules.engine.limits import Refused

#: For an edit that discards work: the labels of making it after all, and of leaving the list.
LABELS = {
    edits.Undo.op: ("Undo that", "Leave it"),
    edits.Redo.op: ("Redo that", "Leave it"),
    edits.Move.op: ("Move it anyway", "Leave it there"),
    edits.Add.op: ("Replace it anyway", "Keep it"),
    edits.Remove.op: ("Remove it anyway", "Keep it"),
    edits.Fewer.op: ("Remove it anyway", "Keep it"),
}


def outcome_of(error: Refused, sent: Mapping[str, str]) -> Outcome:
    if isinstance(error, edits.Conflict):
        return Outcome.conflict(_choose(error))
    typed = [
        (f"Your {key}", sent[key])
        for key in ("name", "notes")
        if sent.get("op") in (edits.Update.op, edits.Settings.op)
        and sent.get(key, "").strip()
        and sent[key] != sent.get(f"seen.{key}")
    ]
    return Outcome("", 422, Question(str(error), typed)) if typed else Outcome.refusal(error)


def _choose(conflict: edits.Conflict) -> Question:
    values = [
        pair
        for clash in conflict.clashes
        for pair in ((f"Saved {clash.label}", clash.theirs), (f"Your {clash.label}", clash.yours))
    ]
    overwrite, keep = LABELS.get(conflict.overwrite.op, ("Use mine", "Keep the saved one"))
    choices = (
        Choice(overwrite, form_data(conflict.overwrite)),
        Choice(keep, form_data(conflict.keep) if conflict.keep else None),
    )
    return Question(str(conflict), values, choices)
