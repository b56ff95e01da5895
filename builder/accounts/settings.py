"""Settings for signing in. docs/hosting.md explains them."""

from urllib.parse import urlsplit as _urlsplit

import environ as _environ
from django.core.exceptions import ImproperlyConfigured as _ImproperlyConfigured

from builder.core import environment as _environment

_env = _environ.Env()

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "builder.accounts.backends.UsernameBackend",
    # Sessions from release 0.1 name this one, and would end without it.
    "allauth.account.auth_backends.AuthenticationBackend",
]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lists"
SESSION_COOKIE_AGE = 90 * 24 * 3600
SIGNUP_OPEN: bool = _env.bool("BATTLELINE_SIGNUP", True)

ACCOUNT_ADAPTER = "builder.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "builder.accounts.forms.SignupForm",
    "change_password": "builder.api.forms.ChangePasswordForm",
    "reset_password_from_key": "builder.api.forms.SetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_USERNAME_BLACKLIST = ["anonymous"]  # What events call a deleted user.
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# An address is not verified for reset links; `notices` verifies it before sending anything else.
# If it had to be unique, anyone could take someone else's.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False

ALLAUTH_TRUSTED_PROXY_COUNT = _environment.number("BATTLELINE_PROXIES", 0, least=0)
# Players on a venue's Wi-Fi share one IP address, so the limits per IP are generous.
ACCOUNT_RATE_LIMITS = {
    "login": None,
    "login_failed": "5/5m/key,120/m/ip",
    "signup": "60/m/ip",
    "reset_password": "20/m/ip",
    "reset_mail": "3/15m/key",
}

MAIL_CONFIGURED = bool(_env.str("EMAIL_URL", ""))
_host = _urlsplit(_environment.public_url()).hostname
if MAIL_CONFIGURED and not _host:
    # A link built from the request's Host header could send a reset token to a stranger's site.
    raise _ImproperlyConfigured("EMAIL_URL needs BATTLELINE_URL, for the links in e-mails.")
globals().update(_environment.email() or _env.email_url_config("dummymail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = _env.str("BATTLELINE_MAIL_FROM", "") or f"battleline@{_host or 'localhost'}"
