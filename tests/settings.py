"""The site's settings, on a store that is never the developer's own."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="battleline-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("BATTLELINE_")]:
    del os.environ[_name]
os.environ["BATTLELINE_DATA"] = _data
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from builder.config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client begins by reading every static file.
WHITENOISE_AUTOREFRESH = True
