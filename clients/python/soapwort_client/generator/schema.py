"""Describe a schema's complex types as records.

A record is made when it is first met and filled in later, from a work list, so types may refer to
each other to any depth. Only groups and derivations are followed by recursion, within limits.
"""

from collections.abc import Iterator
from dataclasses import replace

from soapwort_client.generator import models
from soapwort_client.generator.description import Field, QName, Record, Type
from soapwort_client.generator.index import Index, derivation
from soapwort_client.generator.models import Model
from soapwort_client.generator.nodes import XML, XS, Node
from soapwort_client.generator.simple_types import ANY_XML, find_type, simple_type, type_name

MAX_NESTING = 40
MAX_PARTICLES = 20_000

_PARTICLES = ("element", "any", "group", "sequence", "choice", "all")
_VALUE = QName("", "value")


class Schema:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._records: dict[Node, Record] = {}
        self._faults: dict[object, Record] = {}
        self._unfilled: list[tuple[Record, Node]] = []
        self._particles = 0

    def finish(self) -> None:
        """Fill in every record that has been handed out."""
        while self._unfilled:
            record, node = self._unfilled.pop()
            self._particles = 0
            try:
                model = self._content(node, 0)
            except models.Ambiguous as error:
                raise node.unsupported(str(error)) from None
            record.fields, record.choices = model.fields, model.choices
            if node.get("name") and not record.is_fault:
                self._link_inheritance(record, node)

    def element(self, declaration: Node) -> Field:
        return Field(
            _declared_name(declaration),
            "Element",
            self.type_of(declaration),
            nillable=declaration.is_set("nillable"),
            default=declaration.get("default") or declaration.get("fixed"),
            doc=declaration.doc,
        )

    def type_of(self, declaration: Node) -> Type:
        """The type of an element, an attribute or a part."""
        return self._type(self._definition(declaration))

    def fault(self, name: QName, declaration: Node) -> Record:
        """An exception has a class of its own, even if its type is also used for plain data."""
        definition = self._definition(declaration)
        if (name, definition) not in self._faults:
            doc = declaration.doc or (definition.doc if isinstance(definition, Node) else "")
            record = self._faults[name, definition] = Record(name, doc, is_fault=True)
            if isinstance(definition, Node) and _has_fields(definition):
                self._unfilled.append((record, definition))
            else:
                record.fields = (Field(_VALUE, "Content", self._type(definition)),)
        return self._faults[name, definition]

    def _definition(self, declaration: Node) -> Node | str:
        for _ in range(MAX_NESTING):
            if declaration.get("type"):
                return find_type(self._index, declaration, "type")
            if inline := declaration.child("complexType", "simpleType"):
                return inline
            if not declaration.get("substitutionGroup"):
                return "str" if declaration.kind == "attribute" else ANY_XML
            declaration = self._index.find("element", declaration, "substitutionGroup")
        raise _too_deep(declaration)

    def _type(self, definition: Node | str) -> Type:
        if isinstance(definition, str):
            return definition
        if definition.kind == "simpleType":
            return simple_type(self._index, definition)
        if not _has_fields(definition):
            return ANY_XML
        if definition not in self._records:
            holder = definition if definition.get("name") else next(definition.ancestors())
            self._records[definition] = Record(type_name(definition), holder.doc or definition.doc)
            self._unfilled.append((self._records[definition], definition))
        return self._records[definition]

    def _link_inheritance(self, record: Record, node: Node) -> None:
        """A reply may hold any extension of a type, though no message names it."""
        for extension in self._index.extensions[node.qname]:
            self._type(extension)
        if (step := derivation(node)) and step.kind == "extension":
            base = self._type(find_type(self._index, step, "base"))
            if isinstance(base, Record):
                record.base = base
                base.extensions.append(record)

    def _content(self, type_: Node, depth: int) -> Model:
        """All of a complex type's fields, with the inherited ones first."""
        step = derivation(type_)
        inherited = self._inherited(step, depth) if step else Model()
        body = step or type_
        own = [self._particle(each, depth + 1) for each in body.children(*_PARTICLES)]
        attributes = dict(self._attributes(body, depth))
        if body.kind == "restriction":
            # It states its elements afresh, but only those attributes that it changes.
            kept = [field for field in inherited.fields if field.place == "Content"]
            old = {field.qname: field for field in inherited.fields if field.place == "Attribute"}
            inherited, attributes = Model(tuple(kept)), old | attributes
        new = [f for f in attributes.values() if f and f.key not in inherited.keys]
        return models.sequence([inherited, *own, Model(tuple(new))])

    def _inherited(self, step: Node, depth: int) -> Model:
        self._count(step, depth)
        base = find_type(self._index, step, "base")
        if isinstance(base, Node) and base.kind == "complexType":
            if not _has_fields(base):
                raise step.unsupported("a base of mixed content in a type that is not mixed")
            return self._content(base, depth + 1)
        if base == ANY_XML:
            return Model()
        return Model((Field(_VALUE, "Content", self._type(base)),))

    def _attributes(self, holder: Node, depth: int) -> Iterator[tuple[QName, Field | None]]:
        """A prohibited attribute has no field."""
        for use in holder.children("attribute", "attributeGroup"):
            self._count(use, depth)
            if use.kind == "attributeGroup":
                yield from self._attributes(self._index.find(use.kind, use, "ref"), depth + 1)
            else:
                name, type_ = self._attribute(use)
                required = use.get("use") == "required"
                field = Field(name, "Attribute", type_, required, doc=use.doc)
                yield name, None if use.get("use") == "prohibited" else field

    def _attribute(self, use: Node) -> tuple[QName, Type]:
        if use.get("ref") and use.reference("ref").namespace == XML:
            return use.reference("ref"), "str"
        declaration = self._index.find("attribute", use, "ref") if use.get("ref") else use
        type_ = self.type_of(declaration)
        if isinstance(type_, Record) or type_ == ANY_XML:
            raise use.error(f"the attribute {declaration.get('name')} needs a simple type")
        return _declared_name(declaration), type_

    def _particle(self, node: Node, depth: int) -> Model:
        self._count(node, depth)
        minimum, maximum = _occurs(node, "minOccurs"), _occurs(node, "maxOccurs")
        if maximum == 0:
            return Model()
        model = self._term(node, depth)
        if maximum > 1:
            model = self._repeated(node, model)
        return models.optional(model) if minimum == 0 else model

    def _term(self, node: Node, depth: int) -> Model:
        """One occurrence of a particle."""
        if node.kind == "any":
            return Model((Field(QName("", "any"), "Wildcard", ANY_XML),))
        if node.kind == "element":
            return self._element_term(node)
        holder = self._index.find("group", node, "ref") if node.kind == "group" else node
        parts = [self._particle(each, depth + 1) for each in holder.children(*_PARTICLES)]
        return models.choice(parts) if node.kind == "choice" else models.sequence(parts)

    def _element_term(self, node: Node) -> Model:
        """A reference is a choice between an element and all that may substitute for it."""
        if not node.get("ref"):
            return Model((self.element(node),))
        if node.reference("ref").namespace == XS:  # .NET sends a table's schema with its rows.
            return Model((Field(node.reference("ref"), "Element", ANY_XML),))
        members = [self._index.find("element", node, "ref")]
        for member in members:
            members += [m for m in self._index.substitutes[member.qname] if m not in members]
        concrete = [member for member in members if not member.is_set("abstract")]
        return models.choice([Model((self.element(member),)) for member in concrete])

    def _repeated(self, node: Node, model: Model) -> Model:
        """A group of several elements gets a record for each occurrence, to keep their order."""
        if len(model.fields) <= 1:
            return Model(tuple(replace(field, repeated=True) for field in model.fields))
        name = type_name(node, "item")
        doc = f"One turn of a repeated group in {type_name(node).name}."
        item = Record(name, doc, fields=model.fields, choices=model.choices)
        item = self._records.setdefault(node, item)
        required = not model.may_seem_empty
        return Model((Field(QName("", "items"), "Repetition", item, required, repeated=True),))

    def _count(self, node: Node, depth: int) -> None:
        self._particles += 1
        if depth > MAX_NESTING:
            raise _too_deep(node)
        if self._particles > MAX_PARTICLES:
            raise node.unsupported(f"groups that expand to over {MAX_PARTICLES:,} parts")


def _has_fields(definition: Node) -> bool:
    """Fields would lose the text that lies between the elements of mixed content."""
    marked = [definition, *definition.children("complexContent")]
    return definition.kind == "complexType" and not any(each.is_set("mixed") for each in marked)


def _too_deep(node: Node) -> Exception:
    return node.unsupported(f"groups or derivations that are circular or over {MAX_NESTING} deep")


def _declared_name(declaration: Node) -> QName:
    ancestors = list(declaration.ancestors())
    parent, schema = ancestors[0], ancestors[-1]
    form = declaration.get("form") or schema.get(f"{declaration.kind}FormDefault")
    qualified = parent.kind == "schema" or form == "qualified"
    return declaration.wire_name(declaration.namespace if qualified else "")


def _occurs(node: Node, attribute: str) -> float:
    text = node.get(attribute, "1")
    if text != "unbounded" and not text.removeprefix("+").isdecimal():
        raise node.error(f"{attribute} is {text!r}, which is not a count")
    return float("inf" if text == "unbounded" else text)
