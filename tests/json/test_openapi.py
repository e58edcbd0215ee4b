import json
import os
import re
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from soapwort.contract.catalogue import all_services
from soapwort.contract.limits import all_limits
from tests.json.calls import CALLS, post
from tests.support import ROOT, Server


@pytest.fixture(scope="module")
def document(server):
    return json.loads(server.request("GET", "/openapi.json").body)


def problems(document, holder, value):
    """`holder` is a request's body or a response."""
    schema = holder["content"]["application/json"]["schema"]
    validator = Draft202012Validator(schema | {"components": document["components"]})
    return [each.message for each in validator.iter_errors(value)]


@pytest.mark.slow
def test_it_is_valid_openapi(document):
    from openapi_spec_validator import OpenAPIV31SpecValidator

    OpenAPIV31SpecValidator(document).validate()


def test_it_has_every_operation_with_its_help_and_the_limits(document):
    for service in all_services():
        for operation in service.operations:
            described = document["paths"][f"/json/{service.name.lower()}/{operation.name}"]["post"]
            assert described["description"] == operation.doc
            assert len(described["parameters"]) == len(all_limits())
            fields = document["components"]["schemas"][f"{service.name}.{operation.name}Input"]
            for field in operation.request.fields:
                assert field.help in fields["properties"][field.wire_name]["description"]


def test_names_stay_apart_in_a_generator_that_drops_their_punctuation(document):
    operations = [each["post"]["operationId"] for each in document["paths"].values()]
    for names in (operations, document["components"]["schemas"]):
        assert len({re.sub(r"[._]", "", name).lower() for name in names}) == len(names)


@pytest.mark.parametrize(("name", "operation", "fields"), CALLS, ids=[call[1] for call in CALLS])
def test_requests_and_replies_fit_it(server, document, name, operation, fields):
    route = f"{name.lower()}/{operation}"
    described = document["paths"][f"/json/{route}"]["post"]
    status, reply = post(server, route, fields)
    response = described["responses"][str(status)]
    if status != 200:
        response = document["components"]["responses"][response["$ref"].rpartition("/")[2]]
    assert problems(document, described["requestBody"], fields) == []
    assert problems(document, described["requestBody"], fields | {"newer": 1}) != []
    assert problems(document, response, reply | {"newer": 1}) == []
    assert problems(document, response, {}) != []


def test_a_reply_is_null_only_where_it_can_be(document):
    state = document["components"]["schemas"]["State"]["properties"]
    types = [state[name]["type"] for name in ("start", "members", "token")]
    assert types == ["boolean", "array", ["string", "null"]]


def test_it_gives_each_caller_the_address_that_it_used(server, document):
    proxied = {"Host": "example.org:8443", "X-Forwarded-Proto": "https"}
    behind_a_proxy = json.loads(server.request("GET", "/openapi.json", headers=proxied).body)
    assert behind_a_proxy["servers"] == [{"url": "https://example.org:8443"}]
    assert document["servers"] == [{"url": server.url}]


SCHEMATHESIS = """run --checks all --exclude-checks positive_data_acceptance --phases fuzzing
    --mode all --max-examples 40 --generation-deterministic --no-shrink --no-color"""
HOOKS = {"SCHEMATHESIS_HOOKS": str(ROOT / "tests/json/schemathesis_hooks.py")}


@pytest.mark.slow
def test_schemathesis_finds_nothing(tmp_path):
    limits = "--limit", "work=200000", "--limit", "steps=100000", "--deadline-seconds", "5"
    with Server(tmp_path, "--workers", "1", *limits) as server:
        arguments = [*SCHEMATHESIS.split(), f"{server.url}/openapi.json"]
        command = [sys.executable, "-m", "schemathesis.cli", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | HOOKS, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode()
        assert server.metric("calls_total") > server.metric("faults_total") > 0
    assert "internal error" not in server.log.read_text()
