from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.http import HttpRequest

EMAIL_LABEL = "E-mail (optional)"
EMAIL_HELP = "Used only if you forget your password, or ask for news by e-mail."


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Your clubmates see this. It has no spaces."
        self.fields["email"].label, self.fields["email"].help_text = EMAIL_LABEL, EMAIL_HELP
        self.fields["password1"].help_text = "Eight characters or more, and not a common password."
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)


class ResetForm(forms.Form):
    email = forms.EmailField(
        label="E-mail", max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )


class PasswordCheckForm(forms.Form):
    """A wrong password here counts as a failed sign-in."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **kwargs)
        self.request = request

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        user = self.request.user
        found = get_adapter().authenticate(self.request, username=user.username, password=password)
        if found != user:
            raise forms.ValidationError("That is not your password.")
        return password


class EmailForm(PasswordCheckForm):
    email = forms.EmailField(
        label=EMAIL_LABEL, help_text=EMAIL_HELP, required=False, max_length=254
    )
    field_order = ["email", "password"]
