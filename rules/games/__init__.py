"""One module or package per game: its kinds of constraint, derived facts and calculators.

A game's code is imported when it is first needed, so that a command starts quickly.
"""

from functools import partial
from pkgutil import resolve_name

from rules.engine import rule
from rules.engine.campaign.rules import CampaignRules
from rules.engine.catalogue import Catalogue
from rules.engine.evaluator import CatalogueEvaluator
from rules.engine.protocol import Evaluator
from rules.games.glossaries import definitions

PLAIN = "rules.games.plain:PlainGame"
#: Each game's `Logic`, by game id. A game that is not here is a plain one.
LOGIC = {
    "acta": "rules.games.acta.logic:Acta",
    "tomorrows-war": "rules.games.tomorrows_war.logic:TomorrowsWar",
    "vargr": "rules.games.vargr.logic:Vargr",
    "ship-types": "rules.games.ship_types.logic:ShipTypes",
    "gothic": "rules.games.gothic.logic:Gothic",
}
#: The games with a campaign of their own.
CAMPAIGNS = {
    "acta": "rules.games.acta.campaign.rules:ActaCampaign",
    "tomorrows-war": "rules.games.tomorrows_war.campaign:TomorrowsWarCampaign",
    "vargr": "rules.games.vargr.campaign:VargrCampaign",
}


def import_all() -> None:
    for name in (PLAIN, *LOGIC.values(), *CAMPAIGNS.values()):
        resolve_name(name)


def evaluator_for(catalogue: Catalogue) -> CatalogueEvaluator:
    game = catalogue.game.key
    logic = resolve_name(LOGIC.get(game, PLAIN))
    return CatalogueEvaluator(catalogue, logic, partial(definitions, game))


def campaign_for(evaluator: Evaluator) -> type[CampaignRules]:
    game = evaluator.catalogue.game.key if isinstance(evaluator, CatalogueEvaluator) else ""
    return _campaign(game)


def turn_noun(game: str) -> str:
    """What the game's campaign calls a turn, for pages that load no rule set."""
    return _campaign(game).turn_noun


def _campaign(game: str) -> type[CampaignRules]:
    return resolve_name(CAMPAIGNS[game]) if game in CAMPAIGNS else CampaignRules


# A rule set may use a kind of constraint that another game defines.
rule.kind_loaders.append(import_all)
