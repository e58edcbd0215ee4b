import pytest

from soapwort_client.uddi import CategoryBag, KeyedReference, Name, TModelBag
from tests.support import envelope

UDDI = 'xmlns="urn:uddi-org:api_v3"'


def test_a_port_type_leads_to_its_endpoint(server, platform):
    bag = CategoryBag(
        keyed_reference=[
            KeyedReference(tmodel_key="uddi:uddi.org:wsdl:types", key_value="portType"),
            KeyedReference(
                tmodel_key="uddi:uddi.org:xml:namespace", key_value="urn:soapwort:lexer:v1"
            ),
        ]
    )
    found = platform.registry.find_tmodel(name=Name(value="  Lexer\n"), category_bag=bag)
    (info,) = found.tmodel_infos.tmodel_info
    detail = platform.registry.find_binding(tmodel_bag=TModelBag(tmodel_key=[info.tmodel_key]))
    (binding,) = detail.binding_template
    assert (binding.access_point.value, binding.access_point.use_type) == (
        f"{server.url}/soap/lexer",
        "endPoint",
    )
    keys = [each.tmodel_key for each in binding.tmodel_instance_details.tmodel_instance_info]
    for tmodel in platform.registry.get_tmodel_detail(keys).tmodel:
        assert tmodel.overview_doc[0].overview_url.value == f"{server.url}/soap/lexer?wsdl"
        schemes = {each.tmodel_key for each in tmodel.category_bag.keyed_reference}
        assert len(platform.registry.get_tmodel_detail(list(schemes)).tmodel) == len(schemes)


def test_a_language_in_a_query_is_read(platform):
    found = platform.registry.find_service(name=[Name(value="Lexer", lang="de")])
    assert found.list_description.actual_count == 0


@pytest.mark.parametrize(
    ("body", "code", "number"),
    [
        (f"<find_relatedBusinesses {UDDI}/>", "E_unsupported", "10050"),
        (f"<find_business {UDDI}><discoveryURLs/></find_business>", "E_unsupported", "10050"),
        (f'<find_service {UDDI} businessKey="uddi:none"/>', "E_invalidKeyPassed", "10210"),
        (f"<find_service {UDDI}><name>{'n' * 256}</name></find_service>", "E_fatalError", "10500"),
        (f"<find_service {UDDI}><name> </name></find_service>", "E_fatalError", "10500"),
        (f"<find_service {UDDI}>{'<name/>' * 70_000}</find_service>", "E_fatalError", "10500"),
        ("<", "E_fatalError", "10500"),
        ("", "E_fatalError", "10500"),
    ],
    ids=range(8),
)
def test_every_refusal_is_a_disposition_report(server, body, code, number):
    answer = server.post(envelope(body), path="/uddi/inquiry")
    assert (answer.status, answer.detail.tag) == (500, "{urn:uddi-org:api_v3}dispositionReport")
    (result,) = answer.detail
    assert (result[0].get("errCode"), result.get("errno")) == (code, number)
