from django.apps import AppConfig


class ListsConfig(AppConfig):
    name = "builder.lists"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.games import services as games
        from builder.lists import queries
        from builder.lists.account_data import ACCOUNT_DATA

        registry.register(self.label, ACCOUNT_DATA)
        games.usable_by.append(queries.rulesets_in_use)
