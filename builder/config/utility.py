"""Django's runner of commands, with refusals in plain words."""

import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, ManagementUtility


class Utility(ManagementUtility):
    """Prints a refusal without the “CommandError:” that Django puts before it."""

    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        execute = command.execute

        def execute_or_refuse(*args: Any, **options: Any) -> Any:
            try:
                return execute(*args, **options)
            except CommandError as error:
                if options.get("traceback") or type(error) is not CommandError:
                    raise
                command.stderr.write(str(error))
                sys.exit(error.returncode)

        command.execute = execute_or_refuse  # type: ignore[method-assign]
        return command
