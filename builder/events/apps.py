from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "builder.events"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.clubs.services import members
        from builder.events import agenda, notices
        from builder.events.account_data import ACCOUNT_DATA
        from builder.events.services import access, departures, records
        from builder.games import services as games
        from builder.lists import deletion
        from builder.notices import kinds
        from builder.notices.agenda import sources

        registry.register(self.label, ACCOUNT_DATA)
        games.visible_to.append(access.guest_rulesets)
        deletion.record_keepers.append(records.submitted_revisions)
        members.on_removal.append(departures.leave_club)
        kinds.register(*notices.KINDS)
        sources.append(agenda.items)
