from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "builder.notices"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.notices.account_data import ACCOUNT_DATA

        registry.register(self.label, ACCOUNT_DATA)
