"""`make test`: the tests on SQLite and on PostgreSQL, and the browser tests in Chromium."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support import postgres
from tests.support.chromium import find_chromium

#: It takes as long as all the other browser tests, so it has a run of its own.
FORMS = "tests/browser/test_forms.py"
#: A third of the time on SQLite. With the rest, one core would idle while they ended.
LONG = ("tests/builder/houserules", "tests/builder/test_routes.py", "tests/faults")
#: These start last, and keep the cores busy while the longest run ends.
RULES = "tests/rules"
AT_ONCE = 5
SLOWEST = ("--durations", "5")


def pytest(title, arguments, database_url=""):
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *SLOWEST, *arguments],
        env={**os.environ, "TEST_DATABASE_URL": database_url},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    print(f"\n== {title}\n{result.stdout}", end="", flush=True)
    return result.returncode == 0


def main():
    apart = [f"--ignore={path}" for path in (*LONG, RULES)]
    runs, skipped = [("SQLite", ["-m", "not browser", *apart])], []
    with ExitStack() as stack:
        if find_chromium():
            runs.insert(0, ("Chromium", ["-m", "browser", "--ignore", FORMS]))
            runs.append(("every form in Chromium", [FORMS]))
        else:
            skipped.append("the browser tests: Chromium is not installed")
        if postgres.programs():
            url = stack.enter_context(postgres.Postgres()).url
            runs.append(("PostgreSQL", ["-m", "not browser"], url))
        else:
            skipped.append("the tests on PostgreSQL: its server is not installed")
        runs.append(("SQLite's long tests", ["-m", "not browser", *LONG]))
        runs.append(("the rules alone", [RULES]))
        print(
            f"Testing with {', '.join(run[0] for run in runs)}. This takes a few minutes.",
            flush=True,
        )
        with ThreadPoolExecutor(AT_ONCE) as pool:
            passed = all(list(pool.map(lambda run: pytest(*run), runs)))
    for reason in skipped:
        print(f"SKIPPED {reason}.")
    return 0 if passed and not (skipped and os.environ.get("NO_SKIPS")) else 1


if __name__ == "__main__":
    sys.exit(main())
