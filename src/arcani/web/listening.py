"""Opening the port, and finding the addresses at which it can be reached."""

import errno
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

from arcani.errors import Failure, Refused
from arcani.names import quote

USUAL_PORT = 8000
_GET_INTERFACE_ADDRESS = 0x8915  # Linux's SIOCGIFADDR


def listen(host: str, port: int | None) -> socket.socket:
    """Open a listening socket. With no port, use the usual one, or a free one if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    wanted = USUAL_PORT if port is None else port
    try:
        listener = socket.create_server((host, wanted), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE and port is None:
            return listen(host, 0)
        if code in (errno.EADDRINUSE, errno.EACCES):
            fault = "is in use" if code == errno.EADDRINUSE else "is reserved"
            raise Failure(f"Port {wanted} {fault}. Choose another with --port.") from None
        raise Refused(
            f"{quote(host)} is not an address of this computer. "
            "Use 127.0.0.1 for this computer alone, or 0.0.0.0 for its network too."
        ) from None
    # Connections inherit this. Without it each small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_address(listener: socket.socket) -> str:
    """Where a browser on this computer finds the server."""
    host, port = listener.getsockname()[:2]
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def network_addresses(listener: socket.socket) -> list[str]:
    """Where other devices find the server: nowhere, if it listens on loopback."""
    host, port = listener.getsockname()[:2]
    hosts = _interfaces() if host == "0.0.0.0" else [host]
    usable = (ip for ip in map(ip_address, hosts) if not (ip.is_loopback or ip.is_unspecified))
    # A home or club network is likelier to be 192.168 than a container's bridge or a VPN is.
    return [_url(str(ip), port) for ip in sorted(usable, key=lambda ip: ip.packed[0] != 192)]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _interfaces() -> list[str]:
    """Return this computer's IPv4 addresses."""
    found: list[str] = []
    if sys.platform == "linux":  # where the computer's own name often means loopback
        from fcntl import ioctl

        with socket.socket() as probe:
            for _index, name in socket.if_nameindex():
                with suppress(OSError):  # an interface with no address
                    reply = ioctl(probe, _GET_INTERFACE_ADDRESS, name.encode().ljust(40, b"\0"))
                    found.append(socket.inet_ntoa(reply[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found
