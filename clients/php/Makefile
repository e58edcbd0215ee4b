# Runs the example. PHP reads the WSDLs as it runs, so there is nothing to build.
URL ?= http://127.0.0.1:8000

.PHONY: run

run:
	php example.php '$(URL)'
