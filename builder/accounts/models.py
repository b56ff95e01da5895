from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models

from builder.accounts.usernames import TAKEN, UsernameKeyField, username_key


class UserManager(auth.UserManager["User"]):
    use_in_migrations = False

    def named(self, name: str) -> list["User"]:
        """At most one, unless the name is that of twins and is spelt as neither spells it."""
        found = list(self.filter(username_key=username_key(name)).order_by("twin"))
        return [user for user in found if user.username == name] or found

    def get_by_natural_key(self, username: str | None) -> "User":
        """`createsuperuser` asks this whether a name is taken."""
        if found := self.named(username or ""):
            return found[0]
        raise self.model.DoesNotExist


class User(auth.AbstractUser):
    closed_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Set while the account is being deleted."
    )
    username_key = UsernameKeyField(default="", editable=False)
    #: Release 0.1 could give two accounts one name. All but the oldest have a number here.
    twin = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name, verbose_name_plural = "user", "users"
        constraints = [
            models.UniqueConstraint(fields=["username_key", "twin"], name="one_account_per_name")
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._renamed:
            self.twin = 0
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if self._renamed and User.objects.named(self.username):
            raise ValidationError({"username": TAKEN})

    @property
    def _renamed(self) -> bool:
        return username_key(self.username) != self.username_key
