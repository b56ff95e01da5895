import gc
import os
from importlib import import_module
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from builder.core import bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "builder.config.settings")
_site = get_wsgi_application()
# Import every view and index the addresses now, so that no player waits for it.
reverse("home")
# Find the fonts now. That holds the GIL, so during the first PDF it would block edits.
import_module("builder.exports.typesetter").fonts()
# Run long tasks behind the site, and take up any that a stop has left.
import_module("builder.tasks.supervisor").start(
    import_module("builder.profile.deletion").resume,
    import_module("builder.notices.services").tidy,
    import_module("builder.events.notices").remind,
    import_module("builder.notices.mail").start,
)
# What is loaded by now is never freed, so stop the garbage collector from scanning it.
gc.freeze()
# A request makes thousands of short-lived objects. By default it would be scanned several times.
gc.set_threshold(20_000)


def application(environ: Any, start_response: Any) -> Any:
    # A proxy that does not say how it was reached would otherwise be redirected for ever.
    if settings.SECURE_SSL_REDIRECT:
        environ.setdefault("HTTP_X_FORWARDED_PROTO", "https")
    if bodies.FAILURE in environ:  # `battleline serve` has dealt with the body.
        return _site(environ, start_response)
    with SpooledTemporaryFile(bodies.IN_MEMORY) as body:
        bodies.receive(environ, body)
        return _site(environ, start_response)
