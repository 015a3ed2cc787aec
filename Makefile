PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --python .venv --constraints requirements.txt --editable sdk --editable
DECLARED := pyproject.toml sdk/pyproject.toml requirements.txt
NEEDS_MODELS := from kith.settings import Settings; raise SystemExit(not Settings().needs_models)

.PHONY: serve models test lint format schema pins wheels

serve: .venv/.serve
	@if $(BIN)/python -c "$(NEEDS_MODELS)" 2> /dev/null; then $(MAKE) --silent models; fi
	$(BIN)/kith serve $(ARGS)

models: .venv/.models

test: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadgroup $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

schema: .venv/.serve
	$(BIN)/python -c "from kith.api.graphql.schema import schema; print(schema)" > schema.graphql

pins: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml -o requirements.txt

wheels: | $(BIN)/uv
	$(BIN)/uv build --out-dir dist .
	$(BIN)/uv build --out-dir dist sdk

.venv/.serve: $(DECLARED) | $(BIN)/uv
	$(INSTALL) .
	@touch $@

.venv/.models: $(DECLARED) | $(BIN)/uv
	$(INSTALL) '.[models]'
	@touch $@ .venv/.serve

.venv/.dev: $(DECLARED) | $(BIN)/uv
	$(INSTALL) '.[dev]'
	@touch $@ .venv/.serve .venv/.models

$(BIN)/uv:
	@$(PYTHON) -c "import sys; sys.exit('Kith needs Python 3.11 or later: set PYTHON to one.' if sys.version_info < (3, 11) else 0)"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
