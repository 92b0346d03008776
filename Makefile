PYTHON ?= python3
BIN := .venv/bin

.PHONY: install match test check docs

install: .venv/.installed

.venv/.installed: pyproject.toml
	@echo "Installing into .venv. This takes about a minute."
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

match: install
	$(BIN)/touchline match

test: install
	$(BIN)/pytest

check: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p touchline
	$(BIN)/lint-imports

docs: install
	$(BIN)/python -m touchline.cli.reference >docs/commands.md
