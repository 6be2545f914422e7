"""Starting Granian, and telling the teacher where the class can find it."""

import errno
import ipaddress
import os
import socket
from functools import partial

import psutil
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from webapp import create_app

_VIRTUAL = "docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "tun", "utun"


class StartError(Exception):
    """The command cannot do its work; the message says why."""


def serve(host: str, port: int, workers: int | None) -> None:
    if workers is None:
        workers = 1 if os.name == "nt" else min(os.cpu_count() or 1, 4)
    if not 1 <= workers <= 64:
        raise StartError("--workers must be from 1 to 64.")
    address = _claim(host, port)
    everywhere = address.is_unspecified
    shared = [_url(ip, port) for ip in network_addresses()] if everywhere else []
    config = {"SHARE_ADDRESS": shared[0] if shared else None}
    create_app(config)  # A faulty lesson is reported here, and not by each worker.

    lines = [f"Backtrack is running at {_url('127.0.0.1' if everywhere else str(address), port)}"]
    if shared:
        lines.append(f"Students open {shared[0]}")
        lines += [f"  or, on another of this computer's networks, {url}" for url in shared[1:]]
    elif everywhere:
        lines.append("This computer is on no network, so students cannot reach it yet.")
    elif address.is_loopback:
        lines.append("Only this computer can open it. For a class, add: serve --host 0.0.0.0")
    server = Granian(
        "webapp:create_app",
        address=str(address),
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        # Threads take turns, so one long solve does not hold up everyone's frames.
        blocking_threads=8,
        # Granian counts idle connections too, and each browser keeps up to six.
        backpressure=4096,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
    )
    server.on_startup(lambda: print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True))
    server.serve(target_loader=partial(create_app, config), wrap_loader=False)


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the one that a classroom most likely uses first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    ranked = []
    for name, addresses in psutil.net_if_addrs().items():
        for entry in addresses:
            if name in up and entry.family == socket.AF_INET:
                ip = ipaddress.ip_address(entry.address)
                if not (ip.is_loopback or ip.is_link_local):
                    ranked.append((name.lower().startswith(_VIRTUAL), not ip.is_private, str(ip)))
    return [address for *_, address in sorted(ranked)]


def _claim(host: str, port: int) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    """The address of `host`, if the port is free there.

    Granian shares its port on purpose, so without this test a second server would start
    quietly and take half of the first one's requests.
    """
    if not 1 <= port <= 65535:
        raise StartError("--port must be from 1 to 65535.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return ipaddress.ip_address(probe.getsockname()[0])
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise StartError(
                f"Port {port} is already in use: stop the other program, "
                f"or choose another with serve --port {port % 65535 + 1}."
            ) from None
        raise StartError(f"Cannot listen on {host}, port {port}: {error}.") from None


def _url(ip: str, port: int) -> str:
    return f"http://[{ip}]:{port}/" if ":" in ip else f"http://{ip}:{port}/"
