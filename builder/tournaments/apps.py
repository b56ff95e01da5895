from django.apps import AppConfig
from django.db.models import Q


class TournamentsConfig(AppConfig):
    name = "builder.tournaments"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.battles.services import results
        from builder.events import registry as events
        from builder.notices import kinds
        from builder.notices.agenda import sources
        from builder.tournaments import agenda, notices, sections
        from builder.tournaments.account_data import ACCOUNT_DATA
        from builder.tournaments.services import battles, records

        registry.register(self.label, ACCOUNT_DATA)
        events.event_page.append(sections.on_event_page)
        events.public_page.append(sections.on_public_page)
        events.finished.append(Q(tournament__finished_at__isnull=False))
        events.record_keepers.append(records.is_paired)
        events.on_event_deletion.append(records.before_event_deletion)
        results.on_finish.append(battles.report_finished)
        results.before_sharing.append(battles.check_sharing)
        kinds.register(notices.PAIRED, notices.DISPUTED)
        sources.append(agenda.items)
