import pytest
from playwright.sync_api import expect

from soapwort.contract.catalogue import all_services
from soapwort.publishing.account import Account
from soapwort.registry.mapping import Offer, Port, QName
from tests.support import PASSWORD, Server, add_accounts

pytestmark = pytest.mark.browser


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
