"""What `serve` prints at its start: where to open the site, from here and from a phone."""

import io
import ipaddress

import ifaddr
import segno
from django.conf import settings

#: Interfaces that lead to containers, virtual machines and VPNs, and not to the room.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg")


def banner(host: str, port: int, *, coloured: bool) -> str:
    """`host` is the IP address that the server listens on."""
    bound = ipaddress.ip_address(host)
    here = _url("127.0.0.1" if bound.is_unspecified else host, port)
    first = f"Battleline is at {here} (data in {settings.DATA})"
    if bound.is_loopback:
        public = f"\nIts public address is {settings.PUBLIC_URL}/" if settings.PUBLIC_URL else ""
        return first + public
    if settings.PUBLIC_URL:
        urls = [f"{settings.PUBLIC_URL}/"]  # Any other name would be refused.
    else:
        urls = [_url(one, port) for one in (_own_addresses() if bound.is_unspecified else [host])]
    if not urls:
        return f"{first}\nThis computer is on no network, so no phone can reach it yet."
    lines = [first, f"On a phone, open {urls[0]} or scan this:", _qr_code(urls[0], coloured)]
    return "\n".join(lines + [f"On another of its networks, it is at {url}" for url in urls[1:]])


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _own_addresses() -> list[str]:
    """Read from the interfaces, so nothing is sent. The likeliest to be Wi-Fi comes first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), ipaddress.ip_address(one.ip))
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def _qr_code(url: str, coloured: bool) -> str:
    """The blocks are its light parts, so a terminal is told to draw them white on black."""
    segno.make_qr(url).terminal(drawn := io.StringIO(), border=2, compact=True)
    style = "\x1b[97;40m{}\x1b[0m" if coloured else "{}"
    return "\n".join(style.format(line) for line in drawn.getvalue().splitlines())
