"""Describe zeep's complex types as records.

A record is made when it is first met and filled in later, from a work list, so types may refer to
each other to any depth. Only groups and derivations are followed by recursion, within limits.
"""

from collections.abc import Iterator
from dataclasses import replace

from zeep.utils import as_qname
from zeep.xsd.types.unresolved import UnresolvedType

from soapwort_client.generator import models
from soapwort_client.generator.components import Component, Components
from soapwort_client.generator.description import Field, GenerationError, QName, Record, Type
from soapwort_client.generator.hierarchy import (
    MAX_NESTING,
    Definition,
    Hierarchy,
    declared_name,
    is_complex,
    is_extension,
    is_mixed,
    name_of,
    too_deep,
)
from soapwort_client.generator.models import Model
from soapwort_client.generator.nodes import SOAP_ENCODINGS, WSDL, XML, XS, Node, explained
from soapwort_client.generator.simple_types import (
    ANY_XML,
    ARRAY,
    definition_of,
    simple_type,
    type_name,
)

MAX_PARTICLES = 20_000

_VALUE = QName("", "value")
_ITEM = QName("", "item")
_ANY_TYPE = QName(XS, "anyType")
_ARRAY_TYPE = f"{{{WSDL}}}arrayType"


class Records:
    def __init__(self, components: Components) -> None:
        self._components = components
        self._types = Hierarchy(components)
        self._records: dict[object, Record] = {}
        self._unfilled: list[tuple[Record, Component]] = []
        self._particles = 0

    def finish(self) -> dict[Record, GenerationError]:
        """Fill in every record that was handed out. Returns those that cannot be used, and why."""
        flaws = {}
        while self._unfilled:
            record, type_ = self._unfilled.pop()
            try:
                self._fill(record, type_)
            except GenerationError as flaw:
                flaws[record] = flaw
        records = self._records.values()
        while spread := {
            record: flaws[part]
            for record in records
            for part in record.parts
            if part in flaws and record not in flaws
        }:
            flaws |= spread
        for record in records:
            record.extensions = [each for each in record.extensions if each not in flaws]
        for node, record in self._records.items():
            if isinstance(node, Node) and not record.array_of:
                record.unreadable = self._unreadable(node, record)
        return flaws

    def _unreadable(self, node: Node, record: Record) -> tuple[QName, ...]:
        """Such as an extension that has a flaw, or one that is reached through a restriction."""
        family = [record]
        for member in family:
            family += member.extensions
        names = {member.qname for member in family}
        return tuple(name for name in self._types.wider_than(node) if name not in names)

    def element(self, declaration: Component) -> Field:
        node = declaration.node
        return Field(
            declared_name(declaration),
            "Element",
            self._type(self._types.type_of(declaration)),
            nillable=node.is_set("nillable"),
            default=node.get("default") or node.get("fixed"),
            xsi_type=self._types.label(declaration.type, node),
            doc=node.doc,
        )

    def typed(self, name: QName, reference: Component, user: Node) -> Field:
        """An element that no schema declares, such as a part that has a type."""
        type_ = self._type(definition_of(self._components, reference, user))
        return Field(name, "Element", type_, xsi_type=self._types.label(reference, user))

    def element_fault(self, declaration: Component) -> Record:
        definition = self._types.type_of(declaration)
        return self._fault(declared_name(declaration), definition, declaration.node)

    def typed_fault(self, name: QName, reference: Component, user: Node) -> Record:
        return self._fault(name, definition_of(self._components, reference, user), user)

    def _fault(self, name: QName, definition: Definition, user: Node) -> Record:
        """An exception has a class of its own, even if its type is also used for plain data."""
        key = name, definition if isinstance(definition, str) else definition.node
        if key not in self._records:
            own_doc = "" if isinstance(definition, str) else definition.node.doc
            record = Record(name, user.doc or own_doc, is_fault=True)
            if self._types.has_fields(definition):
                self._unfilled.append((record, definition))
            else:
                record.fields = (self._content_field(definition),)
            self._records[key] = record
        return self._records[key]

    def _type(self, definition: Definition) -> Type:
        if isinstance(definition, str):
            if definition == ARRAY:
                return self._array(
                    QName(SOAP_ENCODINGS[0], ARRAY), Field(_ITEM, "Element", ANY_XML)
                )
            return definition
        if not is_complex(definition):
            return simple_type(self._components, definition)
        if not self._types.has_fields(definition):
            return ANY_XML
        node = definition.node
        if node not in self._records:
            holder = node if node.get("name") else next(node.ancestors())
            self._records[node] = Record(type_name(node), holder.doc or node.doc)
            self._unfilled.append((self._records[node], definition))
        return self._records[node]

    def _fill(self, record: Record, type_: Component) -> None:
        self._particles = 0
        if self._types.base(type_) == ARRAY:
            _make_array(record, self._item(type_))
            return
        model = self._content(type_, 0)
        record.fields, record.choices = model.fields, model.choices
        if type_.is_global and not record.is_fault:
            self._link_inheritance(record, type_)

    def _link_inheritance(self, record: Record, type_: Component) -> None:
        """A reply may hold any extension of a type, though no message names it."""
        for extension in filter(is_extension, self._types.derived[type_.node]):
            self._type(extension)
        if is_extension(type_) and isinstance(base := self._type(self._types.base(type_)), Record):
            record.base = base
            base.extensions.append(record)

    def _item(self, array: Component) -> Field:
        """An encoded array gives its items' type in an attribute, or as its one element."""
        stated = [each for each in array.node.all_within() if each.get(_ARRAY_TYPE)]
        model = self._particle(array._element, 1) if array._element is not None else Model()
        elements = [field for field in model.fields if field.place == "Element"]
        if not stated:
            return elements[0] if len(elements) == 1 else Field(_ITEM, "Element", ANY_XML)
        node = stated[0]
        name, _, ranks = node.get(_ARRAY_TYPE).partition("[")
        if "," in ranks:
            raise node.unsupported("an array of several dimensions")
        with explained(node):
            reference = UnresolvedType(as_qname(name, node.element.nsmap), None)
        item = self.typed(elements[0].qname if elements else _ITEM, reference, node)
        for depth in range(min(ranks.count("["), MAX_NESTING)):  # Those of an array of arrays.
            row = self._array(type_name(array.node, " ".join(["row"] * (depth + 1))), item)
            item = Field(_ITEM, "Element", row, xsi_type=QName(SOAP_ENCODINGS[0], ARRAY))
        return item

    def _array(self, name: QName, item: Field) -> Record:
        if name not in self._records:
            self._records[name] = Record(name, "An array of SOAP encoding.")
            _make_array(self._records[name], item)
        return self._records[name]

    def _content(self, type_: Component, depth: int) -> Model:
        """All of a complex type's fields, with the inherited ones first."""
        inherited = self._inherited(type_, depth)
        own = Model() if type_._element is None else self._particle(type_._element, depth + 1)
        attributes = dict(self._attributes(type_._attributes, depth))
        if not is_extension(type_):
            # A restriction states its elements afresh, but only those attributes that it changes.
            kept = [field for field in inherited.fields if field.place == "Content"]
            old = {field.qname: field for field in inherited.fields if field.place == "Attribute"}
            inherited, attributes = Model(tuple(kept)), old | attributes
        new = [f for f in attributes.values() if f and f.key not in inherited.keys]
        return models.sequence([inherited, own, Model(tuple(new))])

    def _inherited(self, type_: Component, depth: int) -> Model:
        self._count(type_.node, depth)
        base = self._types.base(type_)
        if base == ANY_XML:
            return Model()
        if not is_complex(base):
            return Model((self._content_field(base),))
        if self._types.base(base) == ARRAY:
            raise type_.node.unsupported("an encoded array as its base")
        if is_mixed(base) and type_.node.child("simpleContent"):
            return models.sequence(
                [Model((self._content_field("str"),)), self._content(base, depth + 1)]
            )
        return self._content(base, depth + 1)

    def _content_field(self, definition: Definition) -> Field:
        return Field(_VALUE, "Content", self._type(ANY_XML if definition == ARRAY else definition))

    def _attributes(
        self, uses: list[Component], depth: int
    ) -> Iterator[tuple[QName, Field | None]]:
        """A prohibited attribute has no field."""
        for use in uses:
            node = use.node
            self._count(node, depth)
            if node.kind == "attributeGroup" and use._ref.namespace not in SOAP_ENCODINGS:
                group = self._components.find("attributeGroup", use._ref, node)
                yield from self._attributes(group._attributes, depth + 1)
            elif node.kind == "attribute":
                name, type_ = self._attribute(use)
                field = Field(name, "Attribute", type_, node.get("use") == "required", doc=node.doc)
                yield name, None if node.get("use") == "prohibited" else field

    def _attribute(self, use: Component) -> tuple[QName, Type]:
        if use.node.get("ref"):
            if use._ref.namespace in (XML, *SOAP_ENCODINGS):
                return name_of(use._ref), "str"
            use = self._components.find("attribute", use._ref, use.node)
        type_ = self._type(self._types.type_of(use))
        return declared_name(use), "str" if isinstance(type_, Record) or type_ == ANY_XML else type_

    def _particle(self, particle: Component, depth: int) -> Model:
        node = particle.node
        self._count(node, depth)
        maximum = particle.max_occurs
        if maximum == 0:
            return Model()
        model = self._term(particle, depth)
        if maximum != 1:
            model = self._repeated(node, model)
        # zeep makes every element of a choice optional, and no xs:all.
        with explained(node):
            minimum = int(node.get("minOccurs", "1"))
        return models.optional(model) if minimum == 0 else model

    def _term(self, particle: Component, depth: int) -> Model:
        """One occurrence of a particle."""
        node = particle.node
        if node.kind == "any":
            return Model((Field(QName("", "any"), "Wildcard", ANY_XML),))
        if node.kind == "element":
            return self._element_term(particle)
        if node.kind == "group":
            if not node.get("ref"):
                return self._particle(particle.child, depth + 1)
            if particle._ref.namespace in SOAP_ENCODINGS:
                return Model()
            group = self._components.find("group", particle._ref, node)
            return self._particle(group.child, depth + 1)
        parts = [self._particle(each, depth + 1) for each in particle]
        return models.choice(parts) if node.kind == "choice" else models.sequence(parts)

    def _element_term(self, element: Component) -> Model:
        """A reference is a choice between an element and all that may substitute for it."""
        if not element.node.get("ref"):
            return Model((self.element(element),))
        if element._ref.namespace == XS:  # .NET sends a table's schema with its rows.
            return Model((Field(name_of(element._ref), "Element", ANY_XML),))
        head = self._components.find("element", element._ref, element.node)
        members = self._types.with_substitutes(head)
        return models.choice([Model((self.element(member),)) for member in members])

    def _repeated(self, node: Node, model: Model) -> Model:
        """A group of several elements gets a record for each occurrence, to keep their order."""
        if len(model.fields) <= 1:
            return Model(tuple(replace(field, repeated=True) for field in model.fields))
        name = type_name(node, "item")
        doc = f"One turn of a repeated group in {type_name(node).name}."
        item = Record(name, doc, fields=model.fields, choices=model.choices)
        item = self._records.setdefault(node, item)
        required = not model.may_be_empty
        return Model((Field(QName("", "items"), "Repetition", item, required, repeated=True),))

    def _count(self, node: Node, depth: int) -> None:
        self._particles += 1
        if depth > MAX_NESTING:
            raise too_deep(node)
        if self._particles > MAX_PARTICLES:
            raise node.unsupported(f"groups that expand to over {MAX_PARTICLES:,} parts")


def _make_array(record: Record, item: Field) -> None:
    record.fields = (replace(item, required=False, repeated=True, nillable=True),)
    record.array_of = item.xsi_type or _ANY_TYPE
