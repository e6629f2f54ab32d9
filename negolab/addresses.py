"""The site's address, for links that are printed or handed to other people."""

from django.conf import settings
from django.http import HttpRequest

_DEFAULT = "http://127.0.0.1:8000"


def remember_address(address: str) -> None:
    (settings.HOME / "address").write_text(address)


def absolute_url(path: str, request: HttpRequest | None = None) -> str:
    """Under the public URL; failing that, where this request or the latest server came from."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if request is not None:
        return request.build_absolute_uri(path)
    remembered = settings.HOME / "address"
    return f"{remembered.read_text() if remembered.exists() else _DEFAULT}{path}"
