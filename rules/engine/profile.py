"""Stat blocks. They depend on no roster or rule set, so that a roster can keep one."""

from dataclasses import dataclass

from rules.engine.arcs import Arc, ArcDiagram


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    #: In a table of weapons: the arcs of each row, and the column that names them.
    arcs: tuple[tuple[Arc, ...], ...] = ()
    arc_column: int = 0


@dataclass(frozen=True)
class Term:
    """A trait or a rule, explained."""

    key: str
    name: str
    text: str
    group: str = ""
    #: A key of `catalogue.SOURCES`.
    source: str = ""
    #: The works that it rests on.
    cited: str = ""
    #: Where sources disagree: each of them, with what it says.
    readings: tuple[tuple[str, str], ...] = ()
    #: Further paragraphs, each after its kind of source.
    additions: tuple[tuple[str, str], ...] = ()
    #: What no source gives.
    missing: str = ""
    table: Table | None = None
    #: It is among the list's reminders too, so a sheet need not print it again.
    reminder: bool = False


@dataclass(frozen=True)
class Profile:
    stats: tuple[tuple[str, str], ...] = ()
    traits: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    #: Labelled remarks, such as (“Carries”, “4 Aurora flights”). The label may be empty.
    remarks: tuple[tuple[str, str], ...] = ()
    #: The words in it that have an explanation, each with its term. The evaluator fills this in.
    terms: tuple[tuple[str, Term], ...] = ()
    diagram: ArcDiagram | None = None


@dataclass(frozen=True)
class DepartedEntry:
    """An entry as it was in the last of a list's rule sets that had it."""

    name: str
    #: Its main figures on one line.
    stats: str = ""
    profile: Profile = Profile()
