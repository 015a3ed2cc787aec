PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: serve test lint format schema pins

serve: $(READY)
	$(BIN)/kith serve $(ARGS)

test: $(READY)
	$(BIN)/pytest $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

schema: $(READY)
	$(BIN)/python -c "from kith.graphql.schema import schema; print(schema)" > schema.graphql

pins: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml -o requirements.txt

$(READY): pyproject.toml requirements.txt | $(BIN)/uv
	$(BIN)/uv pip install --python .venv -r requirements.txt -e .
	touch $@

$(BIN)/uv:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Kith needs Python 3.11 or later. Set PYTHON to one.')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
