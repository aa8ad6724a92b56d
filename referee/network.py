"""This machine's addresses, found without sending anything."""

from ipaddress import IPv4Address, ip_address

import ifaddr

DEFAULT_PORT = 8120
EVERY_ADDRESS = ("0.0.0.0", "::")

# Adapters of containers, virtual machines and VPNs, which phones on the Wi-Fi cannot reach.
_VIRTUAL = (
    "docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "vmware",
    "tun", "tap", "wg", "wireguard", "tailscale", "zt", "vpn", "ppp",
)  # fmt: skip


def is_loopback(host: str | None) -> bool:
    try:
        address = ip_address((host or "").strip("[]"))
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def own_addresses() -> list[str]:
    """IPv4 addresses, the likeliest to be the home network's first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(mark in adapter.nice_name.lower() for mark in _VIRTUAL)
        for own in adapter.ips:
            if isinstance(own.ip, str):
                address = IPv4Address(own.ip)
                if not (address.is_loopback or address.is_link_local):
                    at_home = own.ip.startswith("192.168.")
                    found.append((virtual, not address.is_private, not at_home, own.ip))
    return [entry[-1] for entry in sorted(found)]


def address_for_phones(host: str, port: int) -> str:
    """The URL of a server that listens on `host`."""
    if host in EVERY_ADDRESS:
        host = next(iter(own_addresses()), "127.0.0.1")
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
