"""This machine's addresses, found without sending anything."""

import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

DEFAULT_PORT = 8120
EVERY_ADDRESS = ("0.0.0.0", "::")

# Adapters that phones on the Wi-Fi cannot reach. A VPN's may well have the default route.
_TUNNELS = ("tun", "tap", "wg", "wireguard", "tailscale", "zt", "vpn", "ppp", "ipsec")
_VIRTUAL = ("docker", "br-", "bridge1", "veth", "virbr", "vmnet", "vbox", "virtual", "vmware")
# Reserved for documentation, so only the default route leads there.
_NOWHERE = ("203.0.113.1", 9)


def is_loopback(host: str | None) -> bool:
    try:
        address = ip_address((host or "").strip("[]"))
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def own_addresses() -> list[str]:
    """IPv4 addresses, the likeliest to be the home network's first."""
    found = {
        own.ip: adapter.nice_name.lower()
        for adapter in ifaddr.get_adapters()
        for own in adapter.ips
        if isinstance(own.ip, str)
        and not (IPv4Address(own.ip).is_loopback or IPv4Address(own.ip).is_link_local)
    }
    routed = default_route_address() if len(found) > 1 else None

    def doubts(address: str) -> tuple[bool, ...]:
        return (
            any(mark in found[address] for mark in _TUNNELS),
            address != routed,
            any(mark in found[address] for mark in _VIRTUAL),
            not IPv4Address(address).is_private,
            not address.startswith("192.168."),
        )

    return sorted(sorted(found), key=doubts)


def default_route_address() -> str | None:
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            # For UDP this only looks up the route.
            probe.connect(_NOWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def addresses_for_phones(host: str, port: int) -> list[str]:
    """The URLs of a server that listens on `host`, the likeliest first."""
    hosts = (own_addresses() or ["127.0.0.1"]) if host in EVERY_ADDRESS else [host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def address_for_phones(host: str, port: int) -> str:
    return addresses_for_phones(host, port)[0]
