"""When two usernames are the same name. Python decides, since databases disagree about case."""

from typing import Any
from unicodedata import normalize

from django.db import models

TAKEN = "A user with that username already exists."


def username_key(name: str) -> str:
    """Unicode's compatibility caseless form: Émile and éMILE have one key, and Emile another."""
    return normalize("NFKC", normalize("NFKD", normalize("NFD", name).casefold()).casefold())


class UsernameKeyField(models.TextField):
    """Follows its row's username, in `bulk_create` too."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, key := username_key(model_instance.username))
        return key
