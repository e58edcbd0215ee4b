"""Every WSDL that the server offers is accepted by each language's toolchain."""

import json
import re

import pytest

from soapwort.soap.ports import service_ports
from soapwort.soap.uddi import REGISTRY_PORTS

pytestmark = pytest.mark.clients

SERVICES = [*service_ports(), *REGISTRY_PORTS]
each_service = pytest.mark.parametrize("service", SERVICES, ids=lambda service: service.name)

JAXWS = "/usr/share/java/jaxws-rt.jar"
# Making a client builds the serializers of all its messages.
CSHARP_OPERATIONS = """
static class Operations {
  static void Main() {
    foreach (var each in new NAMEService().GetType().GetMethods())
      System.Console.WriteLine(each.Name);
  }
}
"""
JAVA_CHAIN = """
import soapwort.common.v1.*;
import soapwort.parser.v1.*;
public class Chain {
  public static void main(String[] args) throws Exception {
    var lexer = new LexerSpec();
    lexer.setBuiltin("minijaja");
    var grammar = new Grammar();
    grammar.setBuiltin("minijaja");
    var tokens = new soapwort.lexer.v1.LexerService().getLexer()
        .tokenize(lexer, "class C { main { } }", null).getTokens();
    System.out.print(new ParserService().getParser().parse(grammar, ParsingMethod.LALR_1,
        null, null, null, null, null, null, null, null, null, tokens, null).isAccepted());
  }
}
"""
PHP_OPERATIONS = """
$client = new SoapClient($argv[1], ['cache_wsdl' => WSDL_CACHE_NONE]);
echo implode("\n", $client->__getFunctions());
"""
NODE_OPERATIONS = """
require("soap").createClientAsync(process.argv[1]).then((client) => {
  const [ports] = Object.values(client.describe());
  console.log(JSON.stringify(Object.values(ports).map(Object.keys)));
});
"""


def wsdl(server, service):
    return f"{server.url}{service.path}?wsdl"


def operations(service):
    return [operation.name for operation in service.operations]


@each_service
def test_wsimport_makes_plain_classes_that_compile(run, server, service, tmp_path):
    options = "-extension", "-Xnocompile", "-encoding", "UTF-8"
    said = run("java", "wsimport", *options, "-d", tmp_path, wsdl(server, service)).stdout
    # A warning means that something was left out, except for the one about SOAP 1.2.
    assert [line for line in re.findall(r"\[WARNING].*", said) if "SOAP 1.2" not in line] == []
    sources = list(tmp_path.rglob("*.java"))
    run("java", "javac", "-encoding", "UTF-8", "-cp", JAXWS, *sources)

    classes = [each for each in sources if each.stem not in ("ObjectFactory", "package-info")]
    names = [each.stem for each in classes]
    assert service.name in names
    assert [name for name in names if "_" in name or names.count(name) > 1] == []
    awkward = re.compile("JAXBElement<|Holder<")
    assert [each.stem for each in classes if awkward.search(each.read_text("utf-8"))] == []


def test_java_passes_tokens_on_although_the_parser_rewrites_the_lexer_s_package(
    run, server, tmp_path
):
    options = "-extension", "-Xnocompile", "-encoding", "UTF-8", "-d", tmp_path
    for name in ("lexer", "parser"):
        run("java", "wsimport", *options, f"{server.url}/soap/{name}?wsdl")
    (tmp_path / "Chain.java").write_text(JAVA_CHAIN)
    run("java", "javac", "-encoding", "UTF-8", "-cp", JAXWS, *tmp_path.rglob("*.java"))
    assert run("java", "java", "-cp", f"{JAXWS}:{tmp_path}", "Chain").stdout == "true"


@each_service
def test_mono_makes_a_client_that_compiles_and_loads(run, server, service, tmp_path):
    said = run("csharp", "wsdl", "-nologo", "-out:Stubs.cs", wsdl(server, service), cwd=tmp_path)
    assert (said.stdout + said.stderr).splitlines() == ["Writing file 'Stubs.cs'"]
    (tmp_path / "Main.cs").write_text(CSHARP_OPERATIONS.replace("NAME", service.name))
    run("csharp", "mcs", "-r:System.Web.Services", "Main.cs", "Stubs.cs", cwd=tmp_path)
    methods = run("csharp", "mono", "Main.exe", cwd=tmp_path).stdout.split()
    assert set(operations(service)) <= set(methods)


def gsoap_proxies(run, folder, *wsdls):
    said = run("cpp", "wsdl2h", "-c++11", "-o", "services.h", *wsdls, cwd=folder).stderr
    said += run("cpp", "soapcpp2", "-c++11", "-j", "-C", "-x", "services.h", cwd=folder).stderr
    warnings = re.findall(r"(?i)\bwarning\b.*", said)
    assert [line for line in warnings if "2 service bindings found" not in line] == []
    return list(folder.glob("*Proxy.cpp"))


@each_service
def test_gsoap_makes_a_proxy_that_compiles(run, server, service, tmp_path):
    (proxy,) = gsoap_proxies(run, tmp_path, wsdl(server, service))
    assert proxy.name == f"soap{service.name}Proxy.cpp"
    # As one unit, so that the headers are read once.
    run("cpp", "g++", "-fsyntax-only", "-include", proxy, tmp_path / "soapC.cpp")


def test_gsoap_takes_all_the_services_into_one_program(run, server, tmp_path):
    proxies = gsoap_proxies(run, tmp_path, *(wsdl(server, service) for service in SERVICES))
    # gSOAP makes a proxy for each namespace, and the registry's ports have the same one.
    assert len(proxies) == len({service.namespace for service in SERVICES})
    methods = [
        method.replace("_USCORE", "_")
        for proxy in proxies
        for method in re.findall(r"Proxy::send_(\w*[^\W_])\(", proxy.read_text("utf-8"))
    ]
    assert sorted(methods) == sorted(name for each in SERVICES for name in operations(each))


@each_service
def test_php_sees_every_operation(run, server, service):
    signatures = run("php", "php", "-r", PHP_OPERATIONS, wsdl(server, service)).stdout
    assert set(re.findall(r"(\w+)\(", signatures)) == set(operations(service))
    assert "UNKNOWN" not in signatures


@pytest.mark.xdist_group("node")
@each_service
def test_node_sees_every_operation_on_both_ports(run, server, examples, service):
    folder = examples / "node"
    run("node", "make", "node_modules", cwd=folder)
    ports = run("node", "node", "-e", NODE_OPERATIONS, wsdl(server, service), cwd=folder).stdout
    assert json.loads(ports) == [operations(service)] * 2
