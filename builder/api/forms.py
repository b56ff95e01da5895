import secrets
from typing import Any

from allauth.account import forms as allauth_forms
from allauth.core import context
from django import forms
from django.contrib import messages

from builder.accounts.models import User


class TokenForm(forms.Form):
    name = forms.CharField(
        max_length=200, help_text="What will use it, so that you can tell later."
    )
    #: Tells a form that is sent again, as by a reload, from a new one.
    key = forms.SlugField(
        max_length=64, required=False, initial=secrets.token_hex, widget=forms.HiddenInput
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["key"].show_hidden_initial = False


class RevokeTokensForm(forms.Form):
    """Tokens outlive a password, so a form that sets one offers to revoke them."""

    user: User | None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.label = str(field.label).capitalize()
            field.widget.attrs.pop("placeholder", None)
        if names := self._token_names():
            self.fields["revoke_tokens"] = forms.BooleanField(
                required=False,
                label="Revoke my API tokens too",
                help_text=f"Otherwise these keep working: {names}. "
                "Tick this if someone else may have used your account.",
            )

    def save(self) -> None:
        super().save()  # type: ignore[misc]
        messages.success(context.request, "Your password is changed.")
        if not self.user or not (names := self._token_names()):
            return
        if self.cleaned_data.get("revoke_tokens"):
            self.user.tokens.all().delete()
            messages.success(context.request, f"These API tokens are revoked: {names}.")
        else:
            messages.warning(
                context.request,
                f"These API tokens still work: {names}. You can revoke them under API tokens.",
            )

    def _token_names(self) -> str:
        return ", ".join(f"“{token}”" for token in self.user.tokens.all()) if self.user else ""


class ChangePasswordForm(RevokeTokensForm, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPasswordForm(RevokeTokensForm, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass
