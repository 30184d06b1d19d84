PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint workbooks bench test-versions

run: $(VENV)/.run
	$(BIN)/novus-workbook --dir workbooks $(FLAGS)

# Two workers on two cores leave none for numpy's threads. Every kernel that a test starts would
# compile the package again if no bytecode were kept.
test test-versions: export OPENBLAS_NUM_THREADS = 1
test test-versions: export PYTHONDONTWRITEBYTECODE =

test: $(VENV)/.test
	$(BIN)/python -m pytest -n 2 --dist loadscope --no-loadscope-reorder -m "not slow" $(FLAGS)

lint: $(VENV)/.test $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

workbooks: $(VENV)/.test
	$(BIN)/python tools/workbooks.py $(FLAGS)

bench: $(VENV)/.test
	$(BIN)/python -m tests.benchmarks $(FLAGS)

test-versions:
	PYTHON=$(PYTHON) bash tools/check_versions.sh

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("This needs Python 3.11 or newer. Name one, as in: make run PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@ $(VENV)/.run
