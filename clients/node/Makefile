# Installs the soap package and runs the example, which reads the WSDLs as it runs.
URL ?= http://127.0.0.1:8000

.PHONY: run clean

run: node_modules
	node example.mjs '$(URL)'

node_modules: package-lock.json
	npm ci --loglevel=error --no-fund --prefer-offline --no-audit --ignore-scripts

clean:
	rm -rf node_modules
