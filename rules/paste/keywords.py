"""The fixed words of a text export, which its writer and its reader share.

They are a file format, not display text: players paste exports that earlier releases wrote.
"""

import re
from dataclasses import dataclass

LEGAL, NOT_LEGAL, UNCHECKED = "Legal", "Not legal", "Unchecked"
RULES, SETTINGS, NOTES = "Rules", "Settings", "Notes"
NAME, PLAYER = "Name", "Player"
FACTS, LIST_COSTS = "Facts", "List costs"
LEFT_OUT, ASSUMED = "Not counted", "Assumed"
UNTITLED = "Untitled list"
#: Marks a line whose name must not be taken for that of an entry which the rules do have.
DEPARTED = "not in these rules"
DIGEST_LENGTH = 8
#: The first line of each of several Discord messages.
PART = "-# Part {} of {}"
#: On both sides of a break in a line that is too long for one message.
BREAK = "…"

VERDICT_LINE = re.compile(rf"^(?:{LEGAL}|{NOT_LEGAL}|{UNCHECKED}): [-\d]", re.MULTILINE)
UNCHECKED_LINE = re.compile(rf"{UNCHECKED}: -?[\d,.]+(?: of [\d,.]+)? points?")
_PART = "^" + PART.format("[0-9]+", "[0-9]+")
PART_LINE = re.compile(rf"{BREAK}\s{{1,9}}{_PART}\s{{1,9}}{BREAK}|{_PART}(?=\r?$)", re.MULTILINE)
RULES_LINE = re.compile(
    rf"{RULES}: (.+), version ([0-9]{{1,9}})(?: \(([0-9a-f]{{{DIGEST_LENGTH}}})\))?"
)


@dataclass(frozen=True)
class RulesLine:
    """The closing line that says which rule set a text is under."""

    name: str
    version: int
    #: All of the rule set's digest, or its start. Release 0.1 wrote none.
    digest: str = ""

    def __str__(self) -> str:
        return f"{RULES}: {self.name}, version {self.version} ({self.digest[:DIGEST_LENGTH]})"

    @classmethod
    def parse(cls, text: str) -> "RulesLine | None":
        found = RULES_LINE.fullmatch(text)
        return cls(found[1], int(found[2]), found[3] or "") if found else None

    def means(self, name: str, version: int, digest: str) -> bool:
        if self.digest:
            return digest.startswith(self.digest)
        return (name, version) == (self.name, self.version)
