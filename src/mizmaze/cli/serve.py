"""The command `mizmaze serve`, which runs the server."""

import ipaddress
import os
import socket
from typing import Annotated

from mizmaze.errors import InputError
from mizmaze.runtime.options import Option


def serve(
    port: Annotated[int, Option("The port; 0 for any that is free.", low=0, high=65535)] = 8000,
    host: Annotated[str, Option("0.0.0.0 lets other machines in.", "ADDRESS")] = "127.0.0.1",
) -> None:
    """Serve the web page and its HTTP API."""
    with _listen(host, port) as listener:
        import uvicorn

        from mizmaze.web import create_app

        address, port = listener.getsockname()[:2]
        own_names = {host.lower(), address, "localhost", "127.0.0.1", "::1"}
        app = create_app(own_names if ipaddress.ip_address(address).is_loopback else None)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        print(greeting(host, port), flush=True)
        server.run([listener])


def greeting(host: str, port: int) -> str:
    """Return the message that says where the page is, by an address that a browser can open."""
    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    name = f"[{own}]" if ":" in own else own
    words = f"mizmaze is at http://{name}:{port}/ (Ctrl-C stops it)"
    if own != host:
        words += f"\nOther machines reach it at this machine's network address, on port {port}."
    return words


def _listen(host: str, port: int) -> socket.socket:
    """Open the socket before the server starts, so that the printed address works at once."""
    if not host.strip():  # A socket would take this to mean every address.
        raise InputError("the host is empty; give an address such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown address"
        raise InputError(
            f"cannot listen on {host} port {port} ({cause}); choose another --port or --host"
        ) from None
