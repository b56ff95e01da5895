from builder.events.models.event import Event, PublicPage
from builder.events.models.format import Format
from builder.events.models.player import Player, PlayerState
from builder.events.models.submission import Status, Submission

__all__ = ["Event", "Format", "Player", "PlayerState", "PublicPage", "Status", "Submission"]
