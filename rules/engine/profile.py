"""Stat blocks. They depend on nothing else, so that a roster can keep one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Profile:
    stats: tuple[tuple[str, str], ...] = ()
    traits: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    #: Labelled remarks, such as (“Carries”, “4 Aurora flights”). The label may be empty.
    remarks: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class DepartedEntry:
    """An entry as it was in the last of a list's rule sets that had it."""

    name: str
    #: Its main figures on one line.
    stats: str = ""
    profile: Profile = Profile()
