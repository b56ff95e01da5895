import django_stubs_ext
from django.apps import AppConfig

# Lets Django's classes take type arguments. Apps are imported before any model, form or view.
django_stubs_ext.monkeypatch()


class CoreConfig(AppConfig):
    name = "builder.core"
