"""Every kind of edit to a list. Importing the modules here fills the registry, `KINDS`."""

from builder.lists.edits.arrangement import Down, GroupBy, Move, Up
from builder.lists.edits.base import KINDS, Context, Edit, Result
from builder.lists.edits.conflicts import Clash, Conflict, Seen
from builder.lists.edits.designs import AddAgain, AddDesign, ForgetPrice, SaveDesign
from builder.lists.edits.history import Redo, Restore, Undo
from builder.lists.edits.selections import Add, Duplicate, Fewer, More, Remove, Split, Subtract
from builder.lists.edits.values import Settings, Update, ValuesEdit
from builder.lists.edits.whole_list import ChangeRuleset, Release, Replace

__all__ = [
    "KINDS",
    "Add",
    "AddAgain",
    "AddDesign",
    "ChangeRuleset",
    "Clash",
    "Conflict",
    "Context",
    "Down",
    "Duplicate",
    "Edit",
    "Fewer",
    "ForgetPrice",
    "GroupBy",
    "More",
    "Move",
    "Redo",
    "Release",
    "Remove",
    "Replace",
    "Restore",
    "Result",
    "SaveDesign",
    "Seen",
    "Settings",
    "Split",
    "Subtract",
    "Undo",
    "Up",
    "Update",
    "ValuesEdit",
]
