from django.apps import AppConfig


class CollectionConfig(AppConfig):
    name = "builder.collection"

    def ready(self) -> None:
        from builder.accounts import registry
        from builder.collection.account_data import ACCOUNT_DATA

        registry.register(self.label, ACCOUNT_DATA)
