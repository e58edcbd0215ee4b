# Generates stubs from a running server's WSDLs, then builds and runs the example.
URL ?= http://127.0.0.1:8000

.PHONY: run clean

run: build/Example.exe
	mono build/Example.exe '$(URL)'

build/Example.exe: Example.cs
	mkdir -p build
	wsdl -nologo -namespace:Uddi -out:build/Inquiry.cs '$(URL)/uddi/inquiry?wsdl'
	wsdl -nologo -namespace:Soapwort.MiniJaJa -out:build/MiniJaJa.cs '$(URL)/soap/minijaja?wsdl'
	mcs -codepage:utf8 -r:System.Web.Services -out:$@ Example.cs build/*.cs

clean:
	rm -rf build
