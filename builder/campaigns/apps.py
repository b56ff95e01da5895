from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "builder.campaigns"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.campaigns import next_steps, notices
        from builder.campaigns.account_data import ACCOUNT_DATA
        from builder.campaigns.services import forces, players
        from builder.clubs.services import members
        from builder.lists import overlays
        from builder.notices import agenda, kinds

        registry.register(self.label, ACCOUNT_DATA)
        overlays.finders[forces.OVERLAY] = forces.find_overlay
        members.on_removal.append(players.leave_with_club)
        agenda.sources.append(next_steps.agenda)
        kinds.register(notices.STEP, notices.BATTLE)
