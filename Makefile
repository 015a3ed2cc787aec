PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --python .venv --constraints requirements.txt --editable sdk --editable
DECLARED := pyproject.toml sdk/pyproject.toml requirements.txt
NEEDS_MODELS := from kith.settings import Settings; raise SystemExit(not Settings().needs_models)
TS := sdk/typescript
# Without Node.js, the TypeScript client's tests are skipped, and so is the linting of JavaScript.
BUILT := $(if $(shell command -v npm),$(TS)/dist/.built)

# The tests start many Python processes, and each would compile every module that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve models test test-quick lint format schema pins wheels typescript package

serve: .venv/.serve
	@if $(BIN)/python -c "$(NEEDS_MODELS)" 2> /dev/null; then $(MAKE) --silent models; fi
	$(BIN)/kith serve $(ARGS)

models: .venv/.models

test: .venv/.dev $(BUILT)
	$(BIN)/pytest -n 2 $(ARGS)

test-quick: .venv/.dev
	$(BIN)/pytest -n 2 -m "not (lifecycle or packaging or browser or slow)" $(ARGS)

lint: .venv/.dev $(BUILT)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(if $(BUILT),$(TS)/node_modules/.bin/biome ci --error-on-warnings)

format: .venv/.dev $(BUILT)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(if $(BUILT),$(TS)/node_modules/.bin/biome check --write)

schema: .venv/.serve
	$(BIN)/python -c "from kith.api.graphql.schema import schema; print(schema)" > schema.graphql

pins: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml -o requirements.txt

wheels: | $(BIN)/uv
	$(BIN)/uv build --out-dir dist .
	$(BIN)/uv build --out-dir dist sdk

typescript: $(TS)/dist/.built

package: typescript
	mkdir -p dist
	npm pack --silent --pack-destination dist ./$(TS)

$(TS)/dist/.built: $(TS)/node_modules/.installed schema.graphql $(wildcard $(TS)/*.* $(TS)/src/*.ts $(TS)/test/*.ts)
	npm run --prefix $(TS) build
	@touch $@

$(TS)/node_modules/.installed: $(TS)/package.json $(TS)/package-lock.json
	npm ci --prefix $(TS) --ignore-scripts --no-audit --no-fund --loglevel error
	@touch $@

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
