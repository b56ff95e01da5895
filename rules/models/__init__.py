"""Rule sets as rows. Their columns mirror the classes in `rules.engine.catalogue`."""

from rules.models.entries import Craft, Entry, Faction, Stat, Weapon
from rules.models.rulesets import DataFiles, Game, RuleSet
from rules.models.terms import Constraint, Note, Option, Price, Rate, Scenario

__all__ = [
    "Constraint",
    "Craft",
    "DataFiles",
    "Entry",
    "Faction",
    "Game",
    "Note",
    "Option",
    "Price",
    "Rate",
    "RuleSet",
    "Scenario",
    "Stat",
    "Weapon",
]
