# Succeeds for a Python that is new enough. Older ones, even Python 2, must be able to run it.
SUITS := -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1
PYTHON ?= $(shell for name in python3.11 python3.12 python3.13 python3.14 python3 python; do \
	$$name $(SUITS) && echo $$name && break; done)
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test lint faults bench constraints

run: .venv/installed
	$(BIN)/battleline serve --host $(HOST) --port $(PORT)

test: .venv/installed-dev
	$(BIN)/python -m tests.run

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --lint
	$(BIN)/lint-imports
	BATTLELINE_DATA=.venv/data $(BIN)/mypy
	BATTLELINE_DATA=.venv/data $(BIN)/battleline makemigrations --check --dry-run

faults: .venv/installed-dev
	$(BIN)/python -m tests.faults

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

# Pins what is installed now.
constraints: .venv/installed-dev
	$(BIN)/python -m pip freeze --exclude battleline > constraints.txt

# A .venv that is half made, too old, or whose Python has gone is made again.
USABLE := $(shell $(BIN)/python $(SUITS) && test -x $(BIN)/pip && echo yes)

.PHONY: venv
venv:
	@"$(PYTHON)" $(SUITS) || { \
		echo "Battleline needs Python 3.11 or later, and $(if $(PYTHON),$(PYTHON) is not one,none was found)." \
			"Install one, or name it: make run PYTHON=/path/to/python3.12" >&2; exit 1; }
	rm -rf .venv
	@"$(PYTHON)" -m venv .venv || { rm -rf .venv; \
		echo "$(PYTHON) could not make .venv. On Debian and Ubuntu, install python3-venv." >&2; exit 1; }

.venv/installed: pyproject.toml constraints.txt $(if $(USABLE),,venv)
	$(INSTALL) -e .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt $(if $(USABLE),,venv)
	$(INSTALL) -e '.[dev]'
	touch $@ .venv/installed
