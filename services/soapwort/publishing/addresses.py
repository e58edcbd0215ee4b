"""Who can reach an address. Only commands ask this: a server contacts no address that it lists."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from soapwort_client.fetching import is_url
from soapwort_client.urls import origin_of, split_credentials

CONNECT_SECONDS = 3


def is_web_address(text: str) -> bool:
    """Each reader of URLs forgives other things, so all of ours must agree that this is one."""
    return is_url(text) and text.isprintable() and origin_of(text) is not None


def is_local(url: str) -> bool:
    """Whether the URL means whichever machine uses it, as 127.0.0.1 and 0.0.0.0 do."""
    origin = origin_of(url)
    return origin is not None and _is_local_host(origin[1])


def own_host_towards(server: str) -> str | None:
    """This machine's address on the way to a server. None if that is this machine, or unknown."""
    origin = origin_of(split_credentials(server)[0])
    if origin is None or _is_local_host(origin[1]):
        return None
    try:
        family, kind, _, _, peer = socket.getaddrinfo(*origin[1:], type=socket.SOCK_DGRAM)[0]
        with socket.socket(family, kind) as route:
            route.connect(peer)  # For UDP this only chooses the route, and sends nothing.
            own: str = route.getsockname()[0]
    except (OSError, UnicodeError):
        return None
    return None if own == peer[0] or _is_local_host(own) else own


def with_host(url: str, host: str) -> str:
    parts = urlsplit(url)
    host = f"[{host}]" if ":" in host else host
    return parts._replace(netloc=f"{host}:{parts.port}" if parts.port else host).geturl()


def is_listening(url: str) -> bool:
    """It makes no request, which the service would log, or might act on."""
    origin = origin_of(url)
    if origin is None:
        return False
    try:
        socket.create_connection(origin[1:], CONNECT_SECONDS).close()
    except (OSError, UnicodeError):
        return False
    return True


def _is_local_host(host: str) -> bool:
    address = _ip_address(host)
    if address is None:
        return f".{host}".rstrip(".").endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _ip_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        # Unlike ip_address, inet_aton reads the short forms that connect too, such as 127.1.
        address = ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
