from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "builder.api"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.api.account_data import ACCOUNT_DATA

        registry.register(self.label, ACCOUNT_DATA)
