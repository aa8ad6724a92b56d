PYTHON ?= python3
BIN := .venv/bin
# The tests start many processes, and with this set each would compile the sources afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-long test-browsers test-hosted bench lint words

run: .venv/has-app
	$(BIN)/python -m referee serve $(ARGS)

# Three workers keep two cores busy, since some tests wait for a poll or a server.
test: .venv/has-test
	$(BIN)/python -m pytest -n 3 -m "not long" $(ARGS)

# Long fuzzing, files at the limits of size, and the second pass over every screen.
test-long: .venv/has-test
	$(BIN)/python -m pytest -n 2 -m long $(ARGS)

# Needs Debian's Firefox and WebKit, which .ci/run installs.
test-browsers: .venv/has-test .venv/has-browsers
	$(BIN)/python -m pytest tests/browser/engines $(ARGS)

# Needs nginx, Caddy, docker-compose and KOZEL_TEST_POSTGRES, which .ci/with-postgres sets.
test-hosted: .venv/has-test .venv/has-hosting
	$(BIN)/python -m pytest -n 2 -m "not sqlite and not long" $(addprefix tests/,hosted cli exchange club play ranking events store web) $(ARGS)

bench: .venv/has-test .venv/has-hosting
	$(BIN)/python -m tests.benchmarks.serving
	$(BIN)/python -m tests.benchmarks.leagues
	$(BIN)/python -m tests.benchmarks.pairing
	$(BIN)/python -m tests.benchmarks.exports
	$(BIN)/python -m tests.benchmarks.imports
	$(BIN)/python -m tests.benchmarks.site

lint: .venv/has-lint node_modules/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc -p tsconfig.json
	node_modules/.bin/tsc -p tsconfig.worker.json

# Brings the catalogues in line with the strings in the source. ARGS=de starts a German one.
words: .venv/has-app
	$(BIN)/python -m tests.text.catalogue $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Kozel needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[$*]'
	@touch $@

node_modules/has-lint: package.json
	npm install --include=dev --loglevel=error
	@touch $@
