# The extras rl and cluster do not install on a later Python than that of .python-version.
PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: install match test check docs

install: .venv/.installed

# A match does not wait for the tools and the large libraries that only development needs.
.venv/.playable: pyproject.toml
	@echo "Installing into .venv."
	$(PYTHON) -m venv .venv
	$(PIP) --editable '.[view]'
	touch $@

.venv/.installed: .venv/.playable
	@echo "Installing the other extras and the development tools."
	$(PIP) --editable '.[dev]'
	touch $@

match: .venv/.playable
	$(BIN)/touchline match

test: install
	$(BIN)/pytest --numprocesses=2 --dist=loadfile

check: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p touchline
	$(BIN)/lint-imports

docs: install
	$(BIN)/python -m touchline.cli.reference >docs/commands.md
