PYTHON ?= python3
BIN = .venv/bin
PIP = $(BIN)/pip

.PHONY: run test lint pytest docs bench screenshots

run: .venv/.app
	$(BIN)/rolescope

test: lint pytest

lint: .venv/.all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

pytest: .venv/.all
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

docs: .venv/.all
	$(BIN)/sphinx-build --quiet --fresh-env --fail-on-warning docs build/docs

bench: .venv/.all
	$(BIN)/python -m benchmarks

screenshots: .venv/.all
	$(BIN)/python -m benchmarks.screenshots

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) install --constraint constraints.txt --editable .
	touch $@

.venv/.all: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) install --constraint constraints.txt --editable ".[dev,neural,cluster,notebook]"
	touch $@ .venv/.app
