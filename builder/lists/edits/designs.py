"""Edits that save a selection as a design, or add one that was used before."""

from dataclasses import dataclass

from builder.lists import designs, prices
from builder.lists.edits.base import Context, Edit, Result, described, register
from rules.engine import edits
from rules.engine.limits import Refused
from rules.engine.roster import Selection

GONE = "That design is no longer there."


@register
@dataclass(frozen=True, kw_only=True)
class SaveDesign(Edit):
    """Saves one copy of a selection for use in your other lists. This list does not change."""

    op = "save-design"
    works_elsewhere = True
    id: str = described("The selection to save. It replaces a design of the same name.")

    def apply(self, context: Context) -> Result:
        design = designs.save(context.viewer, context.before, self.id)
        return Result(context.before, f"Saved {design.name} to your designs")


@register
@dataclass(frozen=True, kw_only=True)
class AddDesign(Edit):
    """Adds one of your saved designs."""

    op = "add-design"
    design: int = described("The design's id.")
    id: str = described("The selection to add it under. By default, the list itself.", "")

    def apply(self, context: Context) -> Result:
        saved = designs.saved(context.viewer, context.before.roster.game)
        if (design := saved.filter(pk=self.design).first()) is None:
            raise Refused(GONE)
        return _add_copy(context, self.id, design.selection, design.name)


@register
@dataclass(frozen=True, kw_only=True)
class AddAgain(Edit):
    """Adds a line that you have named and priced before, in a recent list or a design."""

    op = "add-again"
    name: str = described("The name that you gave it.")
    id: str = described("The selection to add it under.")
    line: str = described("Its `line`, to choose among namesakes. By default, the newest.", "")

    def apply(self, context: Context) -> Result:
        earlier = prices.used_before(context.viewer, context.before, self.id)
        for one in earlier:
            if one.key == self.line or (not self.line and one.name == self.name):
                return _add_copy(context, self.id, one.selection, one.name)
        raise Refused(GONE)


@register
@dataclass(frozen=True, kw_only=True)
class ForgetPrice(Edit):
    """Forgets a price that you entered. No list changes."""

    op = "forget-price"
    works_elsewhere = True
    line: str = described("The `line` of something that you have used before.")

    def apply(self, context: Context) -> Result:
        for price in prices.remembered(context.viewer, context.before.roster.game):
            if price.key == self.line:
                price.delete()
                return Result(context.before, f"Forgot your price for {price}")
        return Result(context.before, "That price is forgotten already")


def _add_copy(context: Context, place: str, selection: Selection, name: str) -> Result:
    new = context.before.evaluation.adopt(selection.copy())
    roster = edits.add(context.before.roster, place or None, new, stack=True)
    return context.result(roster, f"Added {name}")
