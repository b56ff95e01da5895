from django.apps import AppConfig


class HouseRulesConfig(AppConfig):
    name = "builder.houserules"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.games import services as games
        from builder.houserules import owners
        from builder.houserules.account_data import ACCOUNT_DATA
        from builder.houserules.services import announcements
        from builder.notices import kinds

        registry.register(self.label, ACCOUNT_DATA)
        games.visible_to.append(owners.held_by)
        kinds.register(announcements.HOUSE_RULES)
