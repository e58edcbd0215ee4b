"""UDDI v3's data structures, with the standard's names, order and lengths."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeVar, dataclass_transform

from soapwort.base.wire import Attribute, Content, Help, Named, Sized

T = TypeVar("T")

Key = Annotated[str, Sized(0, 255)]
Short = Annotated[str, Sized(0, 255)]
Text = Annotated[str, Sized(1, 255)]
Url = Annotated[str, Sized(1, 4096)]
Language = Annotated[Attribute[str | None], Named("xml:lang")]


@dataclass_transform(frozen_default=True, kw_only_default=True)
def structure(cls: type[T]) -> type[T]:
    """A record whose XML name is its class's with a small first letter, unless it gives one."""
    if "wire_name" not in vars(cls):
        setattr(cls, "wire_name", cls.__name__[0].lower() + cls.__name__[1:])  # noqa: B010
    return dataclass(frozen=True, slots=True, kw_only=True)(cls)


@structure
class Name:
    """A name, perhaps in a stated language."""

    value: Content[Text]
    lang: Language = None


@structure
class Description:
    """A description, perhaps in a stated language."""

    value: Content[Text]
    lang: Language = None


@structure
class KeyedReference:
    """A value in the scheme that a tModel stands for."""

    t_model_key: Attribute[Key]
    key_name: Attribute[Short | None] = None
    key_value: Attribute[Short]


@structure
class CategoryBag:
    """The categories that an entity belongs to."""

    keyed_reference: tuple[KeyedReference, ...]


@structure
class IdentifierBag:
    """The identifiers of an entity."""

    keyed_reference: tuple[KeyedReference, ...]


@structure
class OverviewUrl:
    """The address of a document."""

    wire_name: ClassVar[str] = "overviewURL"
    value: Content[Url]
    use_type: Annotated[
        Attribute[Short | None], Help("The kind of document: wsdlInterface for a WSDL.")
    ] = None


@structure
class OverviewDoc:
    """A document that tells how to use something."""

    description: tuple[Description, ...] = ()
    overview_url: Annotated[OverviewUrl | None, Named("overviewURL")] = None


@structure
class TModel:
    """A concept that others refer to by key: an interface, a protocol or a category scheme."""

    name: Name
    description: tuple[Description, ...] = ()
    overview_doc: tuple[OverviewDoc, ...] = ()
    identifier_bag: IdentifierBag | None = None
    category_bag: CategoryBag | None = None
    t_model_key: Attribute[Key | None] = None
    deleted: Attribute[bool] = False


@structure
class InstanceDetails:
    """How one binding follows a tModel."""

    description: tuple[Description, ...] = ()
    overview_doc: tuple[OverviewDoc, ...] = ()
    instance_parms: Annotated[
        str | None, Sized(1, 8192, collapse=False), Help("For a WSDL binding, the port's name.")
    ] = None


@structure
class TModelInstanceInfo:
    """A tModel that a binding follows."""

    description: tuple[Description, ...] = ()
    instance_details: InstanceDetails | None = None
    t_model_key: Attribute[Key]


@structure
class TModelInstanceDetails:
    """All the tModels that a binding follows."""

    t_model_instance_info: tuple[TModelInstanceInfo, ...]


@structure
class AccessPoint:
    """Where a service is."""

    value: Content[Url]
    use_type: Annotated[
        Attribute[Short | None], Help("The kind of address: endPoint for the one to call.")
    ] = None


@structure
class BindingTemplate:
    """One place at which a service can be called."""

    description: tuple[Description, ...] = ()
    access_point: AccessPoint
    t_model_instance_details: TModelInstanceDetails | None = None
    category_bag: CategoryBag | None = None
    binding_key: Attribute[Key | None] = None
    service_key: Attribute[Key | None] = None


@structure
class BindingTemplates:
    """A service's bindings."""

    binding_template: tuple[BindingTemplate, ...]


@structure
class BusinessService:
    """A service, with its bindings."""

    name: tuple[Name, ...] = ()
    description: tuple[Description, ...] = ()
    binding_templates: BindingTemplates | None = None
    category_bag: CategoryBag | None = None
    service_key: Attribute[Key | None] = None
    business_key: Attribute[Key | None] = None


@structure
class BusinessServices:
    """A business's services."""

    business_service: tuple[BusinessService, ...]


@structure
class PersonName:
    """The name of a person or a role."""

    value: Content[Text]
    lang: Language = None


@structure
class Phone:
    """A telephone number."""

    value: Content[Annotated[str, Sized(1, 50)]]
    use_type: Attribute[Short | None] = None


@structure
class Email:
    """An email address."""

    value: Content[Text]
    use_type: Attribute[Short | None] = None


@structure
class AddressLine:
    """A line of a postal address."""

    value: Content[Annotated[str, Sized(1, 80)]]
    key_name: Attribute[Short | None] = None
    key_value: Attribute[Short | None] = None


@structure
class Address:
    """A postal address."""

    address_line: tuple[AddressLine, ...]
    lang: Language = None
    use_type: Attribute[Short | None] = None
    sort_code: Attribute[Annotated[str | None, Sized(0, 10)]] = None
    t_model_key: Attribute[Key | None] = None


@structure
class Contact:
    """Whom to ask about a business."""

    description: tuple[Description, ...] = ()
    person_name: tuple[PersonName, ...]
    phone: tuple[Phone, ...] = ()
    email: tuple[Email, ...] = ()
    address: tuple[Address, ...] = ()
    use_type: Attribute[Short | None] = None


@structure
class Contacts:
    """A business's contacts."""

    contact: tuple[Contact, ...]


@structure
class DiscoveryUrl:
    """The address of a document about a business, such as its homepage."""

    wire_name: ClassVar[str] = "discoveryURL"
    value: Content[Url]
    use_type: Attribute[Short | None] = None


@structure
class DiscoveryUrls:
    """The addresses of documents about a business."""

    wire_name: ClassVar[str] = "discoveryURLs"
    discovery_url: Annotated[tuple[DiscoveryUrl, ...], Named("discoveryURL")]


@structure
class BusinessEntity:
    """A provider, with its services."""

    discovery_urls: Annotated[DiscoveryUrls | None, Named("discoveryURLs")] = None
    name: tuple[Name, ...]
    description: tuple[Description, ...] = ()
    contacts: Contacts | None = None
    business_services: BusinessServices | None = None
    identifier_bag: IdentifierBag | None = None
    category_bag: CategoryBag | None = None
    business_key: Attribute[Key | None] = None


Entity = BusinessEntity | BusinessService | BindingTemplate | TModel
