# `make demo` and `make test` work on a fresh clone. requirements.txt holds the pins.

PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
PORT ?= 8000
MODEL ?= Qwen/Qwen2.5-7B-Instruct
LLM_PORT ?= 8001
ON_SERVICES := tests/annotation/queues tests/collection/live tests/collection/store \
	tests/collection/studies/test_entry.py tests/collection/wizard tests/negolab/jobs \
	tests/negolab/test_rates.py
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --disable-pip-version-check -qq -c requirements.txt
# Where Python is told to write no bytecode, every process would compile the source again.
COMPILE := $(BIN)/python -m compileall -q -j 0 agents annotation collection negolab training
# Each worker takes its tests in their collected order, and computes on one thread.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist load

.PHONY: help demo test test-services test-package bench install lint requirements compiler vllm

help:
	@echo "make demo          install the base and serve the preset studies (PORT=8000)"
	@echo "make test          install every extra and run the tests (ARGS go to pytest)"
	@echo "make test-services run the storage, live and job tests on PostgreSQL and Redis"
	@echo "make test-package  install the wheel in a clean environment and use it (ARGS=git: from git)"
	@echo "make bench         measure the live path beside oTree (ARGS=--help)"
	@echo "make install       only install, with every extra"
	@echo "make lint          check style, types, layers and migrations"
	@echo "make requirements  pin what pyproject.toml declares (ARGS=--upgrade moves old pins)"
	@echo "make vllm          serve MODEL on a GPU, from an environment of its own (ARGS go to vLLM)"

demo: .venv/base-installed
	@exec $(BIN)/negolab demo --port $(PORT)

test: install
	@$(COMPILE) benchmarks
	$(PYTEST) $(ARGS)

test-services: install
	NEGOLAB_TEST_SERVICES=1 $(PYTEST) $(ON_SERVICES) $(ARGS)

test-package:
	PYTHON="$(PYTHON)" .ci/package.sh $(ARGS)

bench: install .venv-otree/installed
	$(BIN)/python -m benchmarks.live $(ARGS)

install: .venv/all-installed

# The checks load the settings, which would otherwise touch the developer's own home.
lint: export NEGOLAB_HOME = $(CURDIR)/.venv/lint-home
lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/negolab check --fail-level WARNING
	$(BIN)/negolab makemigrations --check --dry-run

requirements: | $(BIN)/pip
	$(BIN)/python .ci/pins.py $(ARGS)

vllm: .venv-vllm/installed
	@echo "Once it is up, start negolab with NEGOLAB_LLM_URL=http://127.0.0.1:$(LLM_PORT)/v1"
	@exec .venv-vllm/bin/vllm serve "$(MODEL)" --host 127.0.0.1 --port $(LLM_PORT) \
		--max-model-len 4096 --enable-prefix-caching $(ARGS)

.venv-otree/installed: benchmarks/live/requirements.txt
	"$(PYTHON)" -m venv .venv-otree
	.venv-otree/bin/python -m pip install --disable-pip-version-check -qq -r $<
	@touch $@

.venv-vllm/installed: requirements-vllm.txt
	@echo "Installing vLLM into .venv-vllm. It needs Linux, a GPU and several gigabytes."
	"$(PYTHON)" -m venv .venv-vllm
	.venv-vllm/bin/python -m pip install --disable-pip-version-check -qq -r requirements-vllm.txt
	@touch $@

.venv/base-installed: pyproject.toml requirements.txt | compiler $(BIN)/pip
	@echo "Installing negolab into .venv. The first time takes a few minutes."
	$(PIP) -e .
	@$(COMPILE)
	@touch $@

.venv/all-installed: pyproject.toml requirements.txt | compiler $(BIN)/pip
	@echo "Installing negolab with every extra into .venv. The first time takes a few minutes."
	$(PIP) -e "$$($(BIN)/python .ci/pins.py --target)"
	@.ci/spacy_pipeline.sh $(BIN)/python
	@.ci/wordnet.sh $(BIN)/python
	@touch $@ .venv/base-installed

$(BIN)/pip:
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "negolab needs Python 3.11 or newer. Install it, or name it: make PYTHON=/path/to/python"; \
		exit 1; } >&2
	@"$(PYTHON)" -m venv .venv || { \
		echo "Python could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv"; \
		exit 1; } >&2

compiler:
	@test -e .venv/base-installed || $(CXX) --version >/dev/null 2>&1 || { \
		echo "libsvm is built from source and needs a C++ compiler, but '$(CXX)' does not run."; \
		echo "On Debian or Ubuntu: sudo apt install g++ python3-dev. On macOS: xcode-select --install"; \
		exit 1; } >&2
