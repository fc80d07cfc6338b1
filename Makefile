PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test lint bench

run: .venv/demo.installed
	@$(BIN)/wordchain

demo: .venv/demo.installed
	@$(BIN)/wordchain demo

test: .venv/dev.installed
	$(BIN)/python -m pytest -n 2

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/dev.installed
	$(BIN)/python -m tests.bench $(ONLY)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/%.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@

.PRECIOUS: .venv/%.installed
