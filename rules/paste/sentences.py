"""A sentence of a post, with the ships that were found in it."""

from dataclasses import dataclass, field

from rules.paste.designations import Label
from rules.paste.mentions import Mention
from rules.paste.terms import Term


@dataclass
class Sentence:
    text: str
    terms: list[Term]
    mentions: list[Mention] = field(default_factory=list)
    #: What comes before the first ship, such as “5 Raid EA:”. All of it, if it has no ship.
    lead: list[Term] = field(default_factory=list)
    #: Parts that look like entries, and name none.
    unread: list[str] = field(default_factory=list)
    #: It talks about ships, and does not just list them.
    prose: bool = False
    label: Label | None = None

    @property
    def keys(self) -> set[str]:
        return {token.key for term in self.terms for token in term.tokens}
