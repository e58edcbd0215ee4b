"""Serve the workbench's files."""

from collections.abc import Sequence
from pathlib import Path

from werkzeug import Request, Response
from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.utils import send_from_directory

FOLDER = Path(__file__).parent.parent / "workbench"
ROUTE = "/workbench/"
POLICY_HEADER = "Content-Security-Policy"

# Not the system's own table, which on some machines gives a script a type that browsers refuse.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)


def policy(ancestors: Sequence[str] = ()) -> str:
    """`ancestors` are the origins whose pages may put the workbench in a frame."""
    sources = " ".join(ancestors) or "'none'"
    return f"{_POLICY}; frame-ancestors {sources}"


def is_workbench(path: str) -> bool:
    return path == "/" or path.startswith(ROUTE)


def workbench_file(http: Request) -> Response:
    """Browsers check a cached file each time, so old and new modules never mix after an upgrade."""
    name = "index.html" if http.path == "/" else http.path.removeprefix(ROUTE)
    mimetype = _TYPES.get(Path(name).suffix, "text/plain")
    try:
        # A server may be offering these, and must not hand out their answers.
        if {"examples", "assignments"} <= set(name.lower().split("/")):
            raise NotFound
        response = send_from_directory(FOLDER, name, http.environ, mimetype=mimetype)
    except HTTPException as error:
        response = Response(f"{error.name}\n", error.code)
    response.headers[POLICY_HEADER] = policy()
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
