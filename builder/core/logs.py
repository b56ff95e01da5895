"""Log lines with no secret in them."""

import logging
import re

#: Share, invitation, recovery and reset links, and API tokens.
SECRETS = re.compile(r"(/s/|/join/|/recover/|/account/reset/|\bbl_|%2Fs%2F|%2Fjoin%2F)[\w-]{12,}")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub(r"\1…", super().format(record))
