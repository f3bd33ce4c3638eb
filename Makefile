PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/installed
	$(BIN)/flexsts compare "Tome 5 ml antes do jantar." "Beba cinco mililitros depois do jantar." --lang pt --explain
	$(BIN)/flexsts evaluate examples/sample-pt.csv --lang pt --scale 1-5
	$(BIN)/flexsts evaluate examples/sample-en.csv --lang en --scale 1-5
	@echo "The samples are model-labelled, and are no benchmark."

test: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed
