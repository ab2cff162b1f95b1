# Each target sets up what it needs in .venv. CONTRIBUTING.md gives the same steps without make.

# The first of these that is Python 3.11 or later. `make PYTHON=...` names another.
PYTHON ?= $(shell for python in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: demo test test-slow lint format stubs pin floors

demo: .venv/.sds
	$(BIN)/python -m sds demo

test: .venv/.dev
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile

test-slow: .venv/.dev
	$(BIN)/python -m pytest -m slow

lint format stubs pin floors: .venv/.dev
	$(BIN)/python -m tools.$@

.venv/.made:
	$(or $(PYTHON),$(error SDS needs Python 3.11 or later. Install it, or see docs/install.md)) -m venv .venv
	@touch $@

.venv/.sds: pyproject.toml .venv/.made
	$(INSTALL) .
	@touch $@

.venv/.dev: pyproject.toml .venv/.made
	$(INSTALL) '.[dev]'
	@touch .venv/.sds $@
