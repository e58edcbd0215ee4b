# Generates stubs from a running server's WSDLs, then builds and runs the example.
URL ?= http://127.0.0.1:8000
# Where Debian's jaxws package puts the runtime. Its manifest names the other jars.
JAXWS ?= /usr/share/java/jaxws-rt.jar
# Naming this factory spares a warning about the way in which Debian's jars name it.
SAAJ ?= -Djavax.xml.soap.SAAJMetaFactory=com.sun.xml.messaging.saaj.soap.SAAJMetaFactoryImpl

.PHONY: run clean

run: build/Example.class
	java -cp $(JAXWS):build $(SAAJ) Example '$(URL)'

build/Example.class: Example.java
	mkdir -p build
	wsimport -quiet -extension -Xnocompile -encoding UTF-8 -d build '$(URL)/uddi/inquiry?wsdl'
	wsimport -quiet -extension -Xnocompile -encoding UTF-8 -d build '$(URL)/soap/minijaja?wsdl'
	javac -encoding UTF-8 -cp $(JAXWS) -d build Example.java $$(find build -name '*.java')

clean:
	rm -rf build
