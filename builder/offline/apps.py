from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class OfflineConfig(AppConfig):
    name = "builder.offline"

    def ready(self) -> None:
        from builder.offline.middleware import note_sign_out

        user_logged_out.connect(note_sign_out)
