"""The plain campaign, in which reserves are chosen afresh for each battle."""

from rules.engine.campaign.rules import CampaignRules


class TomorrowsWarCampaign(CampaignRules):
    free_options = ("reinforcement",)
