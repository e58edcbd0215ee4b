PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
WINDOWS_PYTHON ?= 3.11
CLIENT := clients/python/soapwort_client

.PHONY: install serve test test-slow test-clients test-deployment test-browser test-limits test-windows fuzz lint lint-js generate bench

install: $(INSTALLED)

$(INSTALLED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

serve: install
	exec $(BIN)/soapwort serve $(ARGS)

test: install
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

test-slow: install
	$(BIN)/pytest -m 'slow and not postgres' --numprocesses 2 --dist worksteal $(ARGS)

test-clients: install
	$(BIN)/pytest -m clients --numprocesses 2 --dist loadgroup tests/languages tests/client $(ARGS)

test-deployment: install
	$(BIN)/pytest -m 'postgres or deployment' --numprocesses 2 $(ARGS)

test-browser: install
	$(BIN)/pytest -m browser --numprocesses 2 --dist worksteal tests/workbench $(ARGS)

test-limits: install
	$(BIN)/pytest -m limits tests/limits $(ARGS)

test-windows: export WINDOWS_FOLDER := .windows/$(WINDOWS_PYTHON)
test-windows: install
	tests/windows/set-up.sh $(WINDOWS_FOLDER) $(WINDOWS_PYTHON)
	$(BIN)/pytest -m windows tests/windows $(ARGS)

fuzz: install
	FUZZ_EXAMPLES=2000 $(BIN)/pytest -m '' --numprocesses 2 tests/fuzz/test_readers.py $(ARGS)

lint-js:
	npm install --no-package-lock --silent
	npx biome ci --error-on-warnings
	npx tsc

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: install
	$(BIN)/soapwort wsdl --out wsdl
	$(BIN)/soapwort stubs wsdl/*.wsdl --out $(CLIENT)/stubs
	$(BIN)/soapwort stubs wsdl/uddi/*.wsdl --out $(CLIENT)/uddi
	$(BIN)/python -m soapwort.cli.reference docs/reference

bench: install
	$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python benchmarks/native.py
	$(BIN)/python benchmarks/release.py
	$(BIN)/python benchmarks/interpreters.py
	$(BIN)/python benchmarks/serving.py
	$(BIN)/python benchmarks/classroom.py
	$(BIN)/python benchmarks/fairness.py
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/regular.py
	$(BIN)/python benchmarks/assignments.py
	$(BIN)/python benchmarks/parsing.py
	$(BIN)/python benchmarks/turing.py
	$(BIN)/python benchmarks/decoding.py
	$(BIN)/python benchmarks/registry.py
	$(BIN)/python benchmarks/graphs.py
	$(BIN)/python benchmarks/petri.py
