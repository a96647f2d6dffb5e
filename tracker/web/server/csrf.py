"""CSRF and DNS-rebinding checks, and the security headers of every reply."""

import re
import socket

from starlette.requests import Request

from tracker.web.server.error_responses import STYLE_SOURCE
from tracker.web.server.network import LOOPBACK
from tracker.web.server.problems import Forbidden

_POLICY = (
    f"default-src 'none'; script-src 'self'; style-src 'self' {STYLE_SOURCE}; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with no-referrer, a form's Origin would be "null"
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _is_our_name(host: str, lan: bool) -> bool:
    """Another site can point its own name at this computer, but cannot serve from a bare number."""
    name = re.sub(r":[0-9]+\Z", "", host).lower()
    if name in (LOOPBACK, "localhost"):
        return True
    computer = socket.gethostname().lower().partition(".")[0]
    numeric = re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3}){3}", name)
    return lan and bool(numeric or name in (computer, f"{computer}.local"))


def check_source(request: Request, lan: bool) -> None:
    headers = request.headers
    host = headers.get("host", "")
    if not _is_our_name(host, lan):
        raise Forbidden("The table does not answer to that name.", "Use the link that it gave.")
    ours = f"http://{host}".lower()
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    follows_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    if headers.get("origin", ours).lower() != ours or (from_elsewhere and not follows_link):
        raise Forbidden("That request came from another site.", "Use the table's own pages.")
