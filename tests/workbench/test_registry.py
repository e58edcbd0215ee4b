import re
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from soapwort.contract.catalogue import all_services
from soapwort.publishing.account import Account
from soapwort.registry.mapping import Offer, Port, QName
from tests.support import PASSWORD, Server, add_accounts

pytestmark = pytest.mark.browser

CALCULATOR = "uddi:soapwort.invalid:calculator:service"


def reply(bench):
    bench.click("Send")
    return bench.card("Reply").locator("pre").text_content()


def test_a_service_is_found_and_an_edited_request_is_sent(bench):
    bench.open("registry").type("Search", "CALC")
    assert bench.card("1 service").get_by_role("button").all_text_contents() == ["Calculator"]
    bench.click("Calculator").choose("Operation", "Evaluate")
    assert "expression string required" in bench.card("The request's fields").text_content()
    bench.type("Request", bench.field("Request").input_value().replace("2^100", "6*7"))
    assert "<value>42</value>" in reply(bench)


@pytest.mark.parametrize("service", all_services(), ids=lambda each: each.name)
def test_every_operations_sample_request_is_answered(bench, service):
    bench.open("registry", service=f"uddi:soapwort.invalid:{service.name.lower()}:service")
    for operation in service.operations:
        text = reply(bench.choose("Operation", operation.name))
        assert f"<{operation.name}Result" in text
        assert "<common:severity>error" not in text


def test_a_password_stays_out_of_the_link_and_the_storage(bench):
    bench.open("registry", service="uddi/security", operation="get_authToken")
    bench.type("Request", bench.field("Request").input_value().replace("?", "secret"))
    assert "E_unknownUser" in reply(bench)
    assert "secret" not in bench.page.url + bench.page.evaluate("JSON.stringify(sessionStorage)")


def test_a_strangers_entry_stays_text(bench, tmp_path):
    markup, name = "<img src=x onerror=alert(1)>", QName("urn:x", "X")
    port = Port("X", name, name, markup)
    add_accounts(tmp_path, "student")
    with Server(tmp_path, "--workers", "1") as server:
        account = Account(server.url, "student", PASSWORD, None, 30)
        account.publish([Offer(name, (markup,), markup, "javascript:alert(1)", (port,))])
        account.publish([Offer(QName("urn:x", "Gone"), ("Gone",), "", "gone.wsdl", (port,))])
        (gone,) = account.inquiry.find_service(name=[{"value": "Gone"}]).service_infos.service_info
        (left,) = account.inquiry.find_binding(service_key=gone.service_key).binding_template
        account.call(account.publication.delete_binding, [left.binding_key])
        account.close()
        bench.url = server.url
        bench.open("registry").click("Gone published by student, with no address now")
        bench.click(f"{markup} published by student")
        expect(bench.page.locator("main")).to_contain_text("Published by student as uddi:student")
        assert bench.rows("Bindings")[0][:2] == [markup, "javascript:alert(1)"]
        expect(bench.page.locator("main :is(img, a)")).to_have_count(0)


def request(bench):
    return bench.field("Request").input_value()


def linked_request(bench):
    return parse_qs(bench.page.url.partition("?")[2]).get("request", [None])[0]


def test_an_edited_request_outlasts_another_operation_another_service_and_a_reload(bench):
    sample = request(bench.open("registry", service=CALCULATOR, operation="Format"))
    edited = sample.replace("2^100", "6*7")
    bench.type("Request", edited).choose("Operation", "Evaluate")
    assert "2^100" in request(bench)
    assert request(bench.choose("Operation", "Format")) == edited == linked_request(bench)
    bench.click("Lexer").page.reload()
    assert request(bench.click("Calculator")) == edited
    assert request(bench.click("Use the sample")) == sample


def test_the_request_that_is_sent_is_the_links(bench):
    sample = request(bench.open("registry", service=CALCULATOR, operation="Evaluate"))
    for expression, value in (("6*7", 42), ("5*5", 25)):
        linked = sample.replace("2^100", expression)
        bench.open("registry", service=CALCULATOR, operation="Evaluate", request=linked)
        expect(bench.field("Request")).to_have_value(linked)
        bench.click("Send")
        expect(bench.page.locator(".reply")).to_contain_text(f"<value>{value}</value>")
    bench.open("registry", service=CALCULATOR, operation="Evaluate")
    expect(bench.field("Request")).to_have_value(sample)
    assert bench.texts(".reply .notice") == ["ℹThe request has changed since this reply."]
    assert bench.type("Request", "").button("Send").is_disabled()


def test_the_wait_for_a_reply_can_be_stopped(bench):
    bench.open("registry", service=CALCULATOR, operation="Evaluate")
    bench.page.route("**/soap/calculator", lambda route: None)
    assert "You stopped waiting" in bench.click("Send").click("Stop").texts(".reply .notice")[0]


def test_a_secret_request_outlasts_another_operation(bench):
    bench.open("registry", service="uddi/security", operation="get_authToken")
    bench.type("Request", "secret").choose("Operation", "discard_authToken")
    assert request(bench.choose("Operation", "get_authToken")) == "secret"
    assert "secret" not in bench.page.url + bench.page.evaluate("JSON.stringify(sessionStorage)")


def found(bench, search):
    cards = bench.type("Search", search).page.get_by_role("region", name=re.compile(r"^\d+ serv"))
    return cards.get_by_role("button").all_text_contents()


def test_a_service_is_found_by_its_topic(bench):
    bench.open("registry")
    for search, name in {
        "Petri nets": "Petri",
        "petri net": "Petri",
        "state machine": "StateMachine",
        "Mealy": "Automata",
        "DFA": "Automata",
        "grammar": "Parser",
        "Turing machines": "Turing",
    }.items():
        assert found(bench, search) == [name]
    assert found(bench, "%") == found(bench, "cooking") == []


def test_every_page_of_a_service_is_found_by_its_title(bench):
    titles = bench.open("registry").page.locator("nav a").all_text_contents()
    assert [title for title in titles if not found(bench, title)] == ["Registry"]
