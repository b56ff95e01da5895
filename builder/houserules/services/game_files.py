"""A whole game from a spreadsheet: previewed, and then saved to a draft."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from django.db import transaction

from builder.clubs.services.members import checked_name
from builder.core import jobs
from builder.houserules import owners
from builder.houserules.gamesheet import reader, tables
from builder.houserules.owners import Author
from builder.houserules.services import drafts, own_games
from rules import store
from rules.engine.catalogue import Catalogue
from rules.engine.limits import Refused
from rules.models import RuleSet


@dataclass(frozen=True)
class Preview:
    name: str
    book: tables.Workbook
    #: The draft or the version that the file follows. None for a new game.
    earlier: RuleSet | None
    base: Catalogue
    #: None if the file has faults.
    game: Catalogue | None

    @property
    def seen(self) -> str:
        """What the file was compared with."""
        return self.base.digest if self.earlier else "new"

    @property
    def changes_nothing(self) -> bool:
        before, after = self.base, self.game
        return bool(after and (before.digest, before.game) == (after.digest, after.game))


def preview(
    member: Author, data: bytes, name: str = "", file_name: str = "", draft: RuleSet | None = None
) -> Preview:
    """With no `draft`, the file is the next version of the owner's game of its name, if any."""
    with jobs.turn():
        book = tables.read(data)
        stem = PurePosixPath(file_name).stem.replace("_", " ")
        name = name or book.game_name or (draft.name if draft else book.caption or stem)
        name = checked_name(name, "The game's name")
        earlier = draft or drafts.game_named(member, name)
        base = store.catalogue(earlier) if earlier else own_games.blank(own_games.Basics(name))
        return Preview(name, book, earlier, base, reader.game(book, base, name))


@transaction.atomic
def save(member: Author, preview: Preview, seen: str) -> RuleSet:
    """The draft that holds the file's game, or the version that already does."""
    owners.locked(member)
    game, earlier = preview.game, preview.earlier
    if game is None:
        raise Refused("The file has errors, so nothing is saved.")
    if earlier and preview.changes_nothing:
        return earlier
    if seen != preview.seen:
        raise Refused("This is not the game that the preview was for. Check this new preview.")
    if earlier is None:
        return drafts.create_game(member, game)

    def change(now: Catalogue) -> Catalogue:
        if now.digest != seen:
            raise Refused("The draft has changed since the preview. Check it again.")
        return game

    draft = drafts.revise(member, earlier) if earlier.published_at else earlier
    drafts.edit(member, draft, change)
    draft.refresh_from_db()
    return draft
