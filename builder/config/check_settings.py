"""The settings of `battleline check FILE`, which only reads rule sets, and so starts few apps.

On a store that needs preparing, the command starts again with the site's settings.
"""

from builder.config.settings import *  # noqa: F403

INSTALLED_APPS = [
    "builder.config",
    "builder.accounts",
    "builder.lists",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
]
