from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class ClubsConfig(AppConfig):
    name = "builder.clubs"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.clubs import notices, search_index
        from builder.clubs.account_data import ACCOUNT_DATA
        from builder.clubs.services import library, members
        from builder.games import services as games
        from builder.lists import deletion
        from builder.notices import kinds

        registry.register(self.label, ACCOUNT_DATA)
        games.visible_to.append(members.club_rulesets)
        deletion.cleaners.append(library.forget)
        kinds.register(notices.COMMENT)
        pre_migrate.connect(search_index.before_migrate, self)
        post_migrate.connect(search_index.build, self)
