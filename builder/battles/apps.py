from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "builder.battles"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.battles.account_data import ACCOUNT_DATA

        registry.register(self.label, ACCOUNT_DATA)
