PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test quick lint bench

run: .venv/demo.installed
	@$(BIN)/wordchain

demo: .venv/demo.installed
	@$(BIN)/wordchain demo

test: .venv/dev.installed
	$(BIN)/python -m pytest -n 2

quick: .venv/dev.installed
	$(BIN)/python -m pytest -n 2 --quick

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/dev.installed
	$(BIN)/python -m tests.bench $(ONLY)

# A .venv that is half made, or was made with too old a Python, is made again.
.venv/%.installed: pyproject.toml constraints.txt
	@{ test -x $(BIN)/pip && $(BIN)/python scripts/check_python.py 2>/dev/null; } || \
		{ $(PYTHON) scripts/check_python.py && $(PYTHON) -m venv --clear .venv; }
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@

.PRECIOUS: .venv/%.installed
