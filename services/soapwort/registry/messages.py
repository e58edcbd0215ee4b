"""The requests and replies of UDDI v3's inquiry API."""

from typing import Annotated, ClassVar

from soapwort.base.wire import Attribute, Help, Named
from soapwort.registry.entities import (
    BindingTemplate,
    BusinessEntity,
    BusinessService,
    CategoryBag,
    Description,
    IdentifierBag,
    Key,
    Name,
    Text,
    TModel,
    structure,
)

IgnoredToken = Annotated[str | None, Help("Ignored, because inquiry needs no account.")]


@structure
class FindQualifiers:
    """The options of a search."""

    find_qualifier: Annotated[
        tuple[Text, ...], Help("An option, such as approximateMatch or sortByNameDesc.")
    ]


@structure
class TModelBag:
    """The tModels that one binding must follow."""

    t_model_key: tuple[Key, ...]


@structure
class Find:
    """What every search has."""

    auth_info: IgnoredToken = None
    find_qualifiers: FindQualifiers | None = None
    max_rows: Attribute[int | None] = None
    list_head: Attribute[int | None] = None


@structure
class FindTModel(Find):
    """A search for tModels."""

    wire_name: ClassVar[str] = "find_tModel"
    name: Name | None = None
    identifier_bag: IdentifierBag | None = None
    category_bag: CategoryBag | None = None


EmbeddedFind = Annotated[FindTModel | None, Named("find_tModel")]


@structure
class FindBusiness(Find):
    """A search for businesses."""

    wire_name: ClassVar[str] = "find_business"
    name: tuple[Name, ...] = ()
    identifier_bag: IdentifierBag | None = None
    category_bag: CategoryBag | None = None
    t_model_bag: Annotated[
        TModelBag | None, Help("With this, each business lists only its services that matched.")
    ] = None
    find_t_model: EmbeddedFind = None


@structure
class FindService(Find):
    """A search for services."""

    wire_name: ClassVar[str] = "find_service"
    name: tuple[Name, ...] = ()
    category_bag: CategoryBag | None = None
    t_model_bag: TModelBag | None = None
    find_t_model: EmbeddedFind = None
    business_key: Annotated[
        Attribute[Key | None],
        Help("Search only this business. By itself, it finds all of that business's services."),
    ] = None


@structure
class FindBinding(Find):
    """A search for bindings."""

    wire_name: ClassVar[str] = "find_binding"
    t_model_bag: TModelBag | None = None
    find_t_model: EmbeddedFind = None
    category_bag: CategoryBag | None = None
    service_key: Annotated[
        Attribute[Key | None],
        Help("Search only this service. By itself, it finds all of that service's bindings."),
    ] = None


@structure
class GetBusinessDetail:
    """The keys of the businesses wanted."""

    wire_name: ClassVar[str] = "get_businessDetail"
    auth_info: IgnoredToken = None
    business_key: tuple[Key, ...]


@structure
class GetServiceDetail:
    """The keys of the services wanted."""

    wire_name: ClassVar[str] = "get_serviceDetail"
    auth_info: IgnoredToken = None
    service_key: tuple[Key, ...]


@structure
class GetBindingDetail:
    """The keys of the bindings wanted."""

    wire_name: ClassVar[str] = "get_bindingDetail"
    auth_info: IgnoredToken = None
    binding_key: tuple[Key, ...]


@structure
class GetTModelDetail:
    """The keys of the tModels wanted."""

    wire_name: ClassVar[str] = "get_tModelDetail"
    auth_info: IgnoredToken = None
    t_model_key: tuple[Key, ...]


@structure
class GetOperationalInfo:
    """The keys of entities of any kind."""

    wire_name: ClassVar[str] = "get_operationalInfo"
    auth_info: IgnoredToken = None
    entity_key: tuple[Key, ...]


@structure
class ListDescription:
    """Where a page lies among the hits of a search."""

    include_count: Annotated[int, Help("The number of hits on this page.")]
    actual_count: Annotated[int, Help("The number of hits in all.")]
    list_head: Annotated[int, Help("The position of the page's first hit, counted from 1.")]


@structure
class ServiceInfo:
    """A service's names and keys."""

    name: tuple[Name, ...] = ()
    service_key: Attribute[Key]
    business_key: Attribute[Key]


@structure
class ServiceInfos:
    """Services in brief."""

    service_info: tuple[ServiceInfo, ...]


@structure
class BusinessInfo:
    """A business and its services, in brief."""

    name: tuple[Name, ...]
    description: tuple[Description, ...] = ()
    service_infos: ServiceInfos | None = None
    business_key: Attribute[Key]


@structure
class BusinessInfos:
    """Businesses in brief."""

    business_info: tuple[BusinessInfo, ...]


@structure
class TModelInfo:
    """A tModel's name and key."""

    name: Name
    description: tuple[Description, ...] = ()
    t_model_key: Attribute[Key]


@structure
class TModelInfos:
    """tModels in brief."""

    t_model_info: tuple[TModelInfo, ...]


@structure
class Reply:
    """What every reply has."""

    truncated: Annotated[
        Attribute[bool | None], Help("True if other replicas' bindings may be missing.")
    ] = None


@structure
class BusinessList(Reply):
    """A page of the businesses found."""

    list_description: ListDescription | None = None
    business_infos: BusinessInfos | None = None


@structure
class ServiceList(Reply):
    """A page of the services found."""

    list_description: ListDescription | None = None
    service_infos: ServiceInfos | None = None


@structure
class TModelList(Reply):
    """A page of the tModels found."""

    list_description: ListDescription | None = None
    t_model_infos: TModelInfos | None = None


@structure
class BusinessDetail(Reply):
    """Businesses in full."""

    business_entity: tuple[BusinessEntity, ...] = ()


@structure
class ServiceDetail(Reply):
    """Services in full."""

    business_service: tuple[BusinessService, ...] = ()


@structure
class BindingDetail(Reply):
    """Bindings in full: those asked for, or a page of those found."""

    list_description: ListDescription | None = None
    binding_template: tuple[BindingTemplate, ...] = ()


@structure
class TModelDetail(Reply):
    """tModels in full."""

    t_model: tuple[TModel, ...] = ()


@structure
class OperationalInfo:
    """When an entity was saved, and by whom. Times are written as xs:dateTime, in UTC."""

    created: str | None = None
    modified: str | None = None
    modified_including_children: str | None = None
    node_id: Annotated[Key | None, Named("nodeID")] = None
    authorized_name: Annotated[str | None, Help("The account that saved it, if any.")] = None
    entity_key: Attribute[Key]


@structure
class OperationalInfos(Reply):
    """The history of each entity asked for."""

    operational_info: tuple[OperationalInfo, ...] = ()
