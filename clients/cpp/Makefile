# Generates proxies from a running server's WSDLs, then builds and runs the example.
URL ?= http://127.0.0.1:8000

.PHONY: run clean

run: build/example
	build/example '$(URL)'

# -O4 leaves out the types that no message uses; -j -C makes a client's proxy class for each service.
build/example: example.cpp typemap.dat
	mkdir -p build
	wsdl2h -c++11 -O4 -t typemap.dat -o build/services.h \
		'$(URL)/uddi/inquiry?wsdl' '$(URL)/soap/minijaja?wsdl'
	soapcpp2 -c++11 -j -C -x -d build build/services.h
	$(CXX) -std=c++17 $(CXXFLAGS) -I build -o $@ example.cpp build/*.cpp \
		$$(pkg-config --cflags --libs gsoap++)

clean:
	rm -rf build
