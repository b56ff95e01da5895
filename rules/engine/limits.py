"""The sizes past which input is refused."""

from dataclasses import dataclass

MB = 1024 * 1024


class Refused(ValueError):
    """Input that cannot be taken. The message names the place and the cause, for the user."""


class TooLarge(Refused):
    """Input past one of the `Limits`."""


@dataclass(frozen=True)
class Limits:
    file_bytes: int = MB
    roster_bytes: int = 20 * MB
    selections: int = 2_000
    count: int = 1_000
    depth: int = 16
    copies: int = 10_000
    cards: int = 300
    moves: int = 5_000
    name: int = 200
    notes: int = 20_000
    upload_bytes: int = 100 * MB
    upload_files: int = 500
    own_versions: int = 100
    club_versions: int = 1_000
    folders: int = 100
    share_links: int = 200
    clubs: int = 200
    list_comments: int = 1_000
    account_comments: int = 20_000
    events: int = 5_000
    players: int = 5_000
    submissions: int = 200
    campaigns: int = 200
    campaign_players: int = 50
    campaign_battles: int = 1_000
    ledger_lines: int = 5_000
    collections: int = 1_000
    prices: int = 10_000
    printed_lists: int = 24
    visitor_lists: int = 500
    visitor_bytes: int = 50 * MB
    account_lists: int = 5_000
    account_bytes: int = 500 * MB
    daily_bytes: int = 100 * MB
    reading_seconds: int = 10

    @property
    def any_list_bytes(self) -> int:
        return max(self.file_bytes, self.roster_bytes)


def size_text(size: int) -> str:
    return f"{size // MB} MB" if size % MB == 0 else f"{size:,} bytes"
