PYTHON ?= python3
BIN := .venv/bin
SOURCES ?= .sources
JOBS ?= 2

.PHONY: run demo test quick lint bench correct lists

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

# Any .venv will do, so that a correction downloads nothing.
correct: $(if $(wildcard .venv/*.installed),,.venv/demo.installed)
	@$(BIN)/python -m scripts.correct_lists $(ONLY)

lists:
	@$(PYTHON) scripts/check_python.py
	$(PYTHON) -m scripts.fetch_sources "$(SOURCES)"
	SOURCES="$(SOURCES)" "$(SOURCES)/venv/bin/python" -m scripts.build_lists --jobs $(JOBS) $(ONLY)

# A .venv that is half made, or was made with too old a Python, is made again.
.venv/%.installed: pyproject.toml constraints.txt
	@{ test -x $(BIN)/pip && $(BIN)/python scripts/check_python.py 2>/dev/null; } || \
		{ $(PYTHON) scripts/check_python.py && $(PYTHON) -m venv --clear .venv; }
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@

.PRECIOUS: .venv/%.installed
