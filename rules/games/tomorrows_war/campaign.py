"""The plain campaign, in which reserves are chosen afresh for each battle."""

from rules.engine.campaign.rules import CampaignRules


class TomorrowsWarCampaign(CampaignRules):
    strength_note = (
        "The points of its units, less the share lost. What the list pays for the whole force, "
        "such as tech level, initiative, the Grid and air control, does not count."
    )
    free_options = ("reinforcement",)
