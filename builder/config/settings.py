"""Settings come from the environment. docs/hosting.md lists them."""

import dataclasses
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs

from builder.accounts.settings import *  # noqa: F403
from builder.api.settings import *  # noqa: F403
from builder.config.cores import usable_cores
from builder.config.secret import stored_secret
from builder.core import environment
from rules.engine.limits import Limits

env = environ.Env()

_ROOT = Path(__file__).resolve().parents[2]
#: Holds templates/, static/ and fixtures/: the checkout, or a folder that the wheel installs.
ASSETS = _ROOT if (_ROOT / "fixtures" / "acta").is_dir() else _ROOT / "battleline_assets"
DATA = Path(env.str("BATTLELINE_DATA", "") or platformdirs.user_data_dir("battleline", False))
DATA = DATA.expanduser().resolve()
DATA.mkdir(parents=True, exist_ok=True, mode=0o700)

DEBUG = env.bool("BATTLELINE_DEBUG", False)
SECRET_KEY = env.str("SECRET_KEY", "") or stored_secret(DATA / "secret-key")

#: The public address. Without one, links use the address that each request came to.
PUBLIC_URL = environment.public_url()
_PUBLIC = urlsplit(PUBLIC_URL)
ALLOWED_HOSTS = [_PUBLIC.hostname, "localhost", "127.0.0.1", "[::1]"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [f"{_PUBLIC.scheme}://{_PUBLIC.netloc}"] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _PUBLIC.scheme == "https"
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
# These ask for HSTS on subdomains and preloading. Both affect the host's other sites, so they
# are left to the proxy.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_FAILURE_VIEW = "builder.core.views.csrf_failure"
#: Whether devices may keep pages. Turned off, it also removes what they have kept.
OFFLINE = env.bool("BATTLELINE_OFFLINE", True)

LIMITS = Limits(
    **{
        limit.name: environment.number(
            f"BATTLELINE_MAX_{limit.name.upper()}", getattr(Limits, limit.name), 0
        )
        for limit in dataclasses.fields(Limits)
    }
)
#: Form encoding can make each byte of a pasted list three.
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * LIMITS.file_bytes + 10_000
DATA_UPLOAD_MAX_NUMBER_FILES, DATA_UPLOAD_MAX_NUMBER_FIELDS = LIMITS.upload_files, LIMITS.copies
CORES = usable_cores()
#: PDFs and other heavy jobs at once, and the seconds that one more waits for its turn.
JOBS = environment.number("BATTLELINE_MAX_JOBS", CORES)
JOB_WAIT = environment.number("BATTLELINE_JOB_WAIT", 5.0, least=0)
#: Request threads in a server process. Each may hold one database connection.
THREADS = environment.number("BATTLELINE_THREADS", 8)
#: The seconds for which a client may send nothing, or read nothing, before it is dropped.
CLIENT_WAIT = environment.number("BATTLELINE_CLIENT_WAIT", 30)

_DATABASE: dict[str, Any] = environment.database() or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA / "battleline.sqlite3",
}
if "postgresql" in _DATABASE["ENGINE"]:
    _DATABASE.setdefault("OPTIONS", {})["pool"] = {
        "min_size": 1,
        "max_size": THREADS,
        "timeout": 10,
        "reconnect_timeout": 3,
    }
    _DATABASE["CONN_HEALTH_CHECKS"] = True
else:
    _DATABASE["CONN_MAX_AGE"] = None
    _DATABASE["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES = {"default": _DATABASE}
# Rate limits are counted in the database, so that all app servers share them.
CACHES = {
    "default": {
        "BACKEND": "builder.core.cache.Cache",
        "LOCATION": "battleline_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
MIGRATION_MODULES = {"django_tasks_database": "builder.tasks.queue.migrations"}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "builder.config",
    "builder.core",
    "builder.accounts",
    "builder.tasks",
    "builder.notices",
    "builder.lists",
    "builder.advice",
    "builder.battles",
    "builder.campaigns",
    "builder.clubs",
    "builder.collection",
    "builder.events",
    "builder.tournaments",
    "builder.houserules",
    "builder.api",
    "builder.upkeep",
    "builder.offline",
    "rules",
    "django.contrib.admin.apps.SimpleAdminConfig",  # urls.py finds the admin pages.
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "django_tasks_db",
    "template_partials",
    "allauth",
    "allauth.account",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "builder.offline.middleware.DeviceMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "builder.accounts.visitors.VisitorMiddleware",
    "builder.upkeep.visits.VisitMiddleware",
    "builder.accounts.closing.ClosedAccountMiddleware",
    "builder.core.errors.ErrorMiddleware",
]
ROOT_URLCONF = "builder.config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "builder.offline.context.device",
                "builder.notices.context.unread",
            ],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "builder.core.templatetags.battleline",
                "builder.games.templatetags.arcs",
                "builder.games.templatetags.glossary",
                "builder.lists.templatetags.verdicts",
                "builder.battles.templatetags.table",
                "builder.houserules.templatetags.houserules",
            ],
        },
    }
]

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = environment.time_zone("BATTLELINE_TIME_ZONE")

# Static files are served from where they are installed, so there is no collect step.
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "builder.core.static.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 30 * 24 * 3600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "builder.core.logs.Formatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
