PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/installed-example
	@$(BIN)/snakemake --cores all --quiet rules >/dev/null
	@$(BIN)/senseshift show

test: lint
	$(BIN)/pytest -n 2 --dist loadgroup

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "senseshift needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed-%: pyproject.toml envs/constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --constraint envs/constraints.txt --editable '.[$*]'
	@touch $@
