PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# Tests start hundreds of processes, which are slow without cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup demo test lint bench bench-quick

setup: $(VENV)/.ready

$(VENV)/.ready: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

demo: setup
	$(BIN)/outline "$$($(BIN)/python -c 'import textwrap; print(textwrap.__file__)')"

test: setup
	$(BIN)/python -m pytest --numprocesses auto $(PYTEST_FLAGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# These download their corpora and peers. docs/benchmarks.md says what they need.
bench: setup
	$(BIN)/python -m benchmarks.speed --chart docs/speed.svg

bench-quick: setup
	$(BIN)/python -m benchmarks.speed --quick
