"""What a campaign's pages, its roster PDF and its API show, worked out from its book."""

from builder.campaigns.viewmodel.battles import battle_view
from builder.campaigns.viewmodel.fleets import Standing, holdings, plots, standing_of, standings
from builder.campaigns.viewmodel.ledger import Told, by_fleet, ledger_row, service_record, told
from builder.campaigns.viewmodel.ships import ship_view

__all__ = [
    "Standing",
    "Told",
    "battle_view",
    "by_fleet",
    "holdings",
    "ledger_row",
    "plots",
    "service_record",
    "ship_view",
    "standing_of",
    "standings",
    "told",
]
