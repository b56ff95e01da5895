from django.apps import AppConfig


class TasksConfig(AppConfig):
    name = "builder.tasks"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.tasks.account_data import ACCOUNT_DATA

        registry.register(self.label, ACCOUNT_DATA)
