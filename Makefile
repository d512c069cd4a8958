PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: run test lint bench pocket

run: .venv/run.stamp
	@$(BIN)/arcani serve --practice

test: .venv/test.stamp
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

lint: .venv/test.stamp node_modules/.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

pocket: .venv/run.stamp node_modules/.stamp
	$(BIN)/python -m scripts.pocket dist/pocket

# All of them, or some: make bench ONLY="turn start_up"
bench: .venv/test.stamp
	$(INSTALL) --group peers
	$(BIN)/python -m benchmarks $(ONLY)

node_modules/.stamp: package.json
	npm install --silent
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Arcani needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

# Dependency groups need pip 25.1.
.venv/test.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) 'pip>=25.1'
	$(INSTALL) --editable '.[cluster,plots,postgresql,search]' --group test --group lint
	@$(BIN)/python -m compileall -q src
	@touch $@ .venv/run.stamp
