"""The changes to a WSDL that would break a client made from its older form."""

from lxml import etree

from soapwort.soap.wsdl import PREFIXES


class Contract:
    def __init__(self, text):
        self.root = etree.fromstring(text)
        self.types = {
            name_of(e): e
            for e in self.find("//xs:schema/xs:complexType | //xs:schema/xs:simpleType")
        }
        self.elements = {
            name_of(e): reference(e, "type") for e in self.find("//xs:schema/xs:element")
        }

    def find(self, path, within=None):
        return (self.root if within is None else within).xpath(path, namespaces=PREFIXES)

    def plumbing(self):
        """Every element outside the schemas, as the path to it. The address may change."""
        kept = (
            "(wsdl:*[not(self::wsdl:types)]/descendant-or-self::*)[not(self::wsdl:documentation)]"
        )
        return {
            " / ".join(map(described, reversed([each, *each.iterancestors()])))
            for each in self.find(kept)
        }

    def bodies(self, *ways):
        """The types of the elements that operations take or give."""
        uses = (use for way in ways for use in self.find(f"wsdl:portType/*/wsdl:{way}/@message"))
        parts = (
            p
            for use in uses
            for p in self.find(f"wsdl:message[@name='{use.split(':')[1]}']/wsdl:part")
        )
        return {self.elements[reference(part, "element")] for part in parts}

    def fields(self, name):
        found = self.find(".//xs:element | .//xs:attribute | .//xs:extension", self.types[name])
        return {f"{etree.QName(e).localname} {e.get('name') or e.get('ref', '')}": e for e in found}

    def reachable(self, names):
        found = list(names)
        for name in found:
            found += {type_of(each) for each in self.fields(name).values()} & set(self.types) - set(
                found
            )
        return sorted(found)


def breaks(old_text, new_text):
    old, new = Contract(old_text), Contract(new_text)
    found = [f"gone: {path}" for path in sorted(old.plumbing() - new.plumbing())]
    found += [
        f"gone: {name}" for name, kind in old.elements.items() if new.elements.get(name) != kind
    ]
    for sent, ways in ((True, ["input"]), (False, ["output", "fault"])):
        for name in old.reachable(old.bodies(*ways)):
            changes = type_changes(old, new, name, sent) if name in new.types else ["is gone"]
            found += [f"{name.split('}')[1]}: {each}" for each in changes]
    return found


def type_changes(old, new, name, sent):
    """A request may come to allow more, and a reply to promise more."""
    before, after = old.fields(name), new.fields(name)
    if [key for key in after if key in before and key.startswith("element")] != [
        key for key in before if key in after and key.startswith("element")
    ]:
        yield "its elements are in another order"
    yield from (
        f"the new {key} is required" for key in after.keys() - before if is_required(after[key])
    )
    for key, field in before.items():
        if key not in after:
            yield f"the {key} is gone"
        elif (type_of(field), field.get("maxOccurs")) != (
            type_of(after[key]),
            after[key].get("maxOccurs"),
        ):
            yield f"the {key} has another type"
        elif is_required(field) != is_required(after[key]) and is_required(after[key]) == sent:
            yield f"the {key} is now {'required' if sent else 'optional'}"
    was, now = (
        {described(e) for e in c.find(".//xs:restriction/descendant-or-self::xs:*", c.types[name])}
        for c in (old, new)
    )
    for facet in sorted(was ^ now):
        if not (sent and facet in now and facet.startswith("enumeration")):
            yield f"{facet} is {'new' if facet in now else 'gone'}"


def is_required(field):
    return (
        field.get("use") == "required"
        if field.tag.endswith("attribute")
        else field.get("minOccurs") != "0"
    )


def type_of(field):
    return field.get("ref") or reference(field, "base" if field.get("base") else "type")


def name_of(definition):
    return f"{{{definition.getparent().get('targetNamespace')}}}{definition.get('name')}"


def reference(element, attribute):
    prefix, name = element.get(attribute).split(":")
    return f"{{{element.nsmap[prefix]}}}{name}"


def described(element):
    values = (f"{name}={value}" for name, value in sorted(element.items()) if name != "location")
    return " ".join([etree.QName(element).localname, *values])
