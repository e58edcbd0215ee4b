"""Loaded by the run of schemathesis in test_openapi.py."""

import schemathesis


@schemathesis.hook
def before_load_schema(_, document):
    """Keep one limit. With dozens at random, few calls would get past their address."""
    for each in document["paths"].values():
        each["post"]["parameters"] = [{"$ref": "#/components/parameters/deadlineSeconds"}]


@schemathesis.check
def the_reader_takes_what_the_schema_allows(_, response, case):
    """It stands in for positive_data_acceptance: a regex may fit the schema and be unreadable."""
    if case.meta.generation.mode.is_positive and response.status_code == 400:
        error = response.json()["error"]
        assert error["diagnostics"][0]["code"] not in ("json", "schema"), error["message"]
