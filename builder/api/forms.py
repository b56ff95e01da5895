from django import forms


class TokenForm(forms.Form):
    name = forms.CharField(
        max_length=200, help_text="What will use it, so that you can tell later."
    )
