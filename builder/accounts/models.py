from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    closed_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Set while the account is being deleted."
    )
