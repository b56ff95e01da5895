"""Log lines with no secret in them."""

import logging
import re

SLASH = "(?:/|%2F)"
#: The last fixed step of each address that is a secret link.
LINKS = "s|join|report|recover|reset|confirm|stop"
#: Those links, also inside a `?next=`, and API tokens.
SECRETS = re.compile(rf"({SLASH}(?:{LINKS}){SLASH}|\bbl_)[\w-]{{12,}}")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub(r"\1…", super().format(record))
