# Generates types from a running server's /openapi.json, then checks, builds and runs the example.
URL ?= http://127.0.0.1:8000

.PHONY: run clean

run: build/example.js
	node build/example.js '$(URL)'

build/example.js: example.ts build/soapwort.d.ts
	node_modules/.bin/tsc

build/soapwort.d.ts: | node_modules
	node_modules/.bin/openapi-typescript '$(URL)/openapi.json' --output $@

node_modules: package-lock.json
	npm ci --loglevel=error --no-fund --prefer-offline --no-audit --ignore-scripts --include=dev

clean:
	rm -rf build node_modules
