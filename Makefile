PYTHON ?= $(firstword $(foreach name,python3.11 python3,$(shell command -v $(name))))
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

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	touch $@ .venv/installed
