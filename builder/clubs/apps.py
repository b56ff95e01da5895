from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "builder.clubs"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.clubs.account_data import ACCOUNT_DATA
        from builder.clubs.services import library, members
        from builder.games import services as games
        from builder.lists import deletion

        registry.register(self.label, ACCOUNT_DATA)
        games.visible_to.append(members.club_rulesets)
        deletion.cleaners.append(library.forget)
