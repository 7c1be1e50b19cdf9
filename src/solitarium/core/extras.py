"""The optional parts of an installation."""

import importlib.util

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase


class MissingExtraError(SolitariumError, ImportError):
    """An extra is not installed."""


def require_extra(extra: str, *modules: str) -> None:
    """Refuse to go on, and say what to install, unless those top-level modules are there."""
    if not all(map(importlib.util.find_spec, modules)):
        wanted = f'"solitarium[{extra}] @ {_origin()}"'
        raise MissingExtraError(
            "missing_extra",
            phrase(
                "This needs the {extra} extra. Install it with one of these:{commands}",
                extra=extra,
                commands=f"\n  pip install {wanted}\n  uv tool install --force {wanted}",
            ),
        )


def _origin() -> str:
    """Where this copy was installed from. The bare name would fetch a stranger's package."""
    import json
    from importlib import metadata

    try:
        origin = json.loads(metadata.distribution("solitarium").read_text("direct_url.json") or "")
    except (metadata.PackageNotFoundError, ValueError):
        return "file:///path/to/your/clone"
    return f"{'git+' if 'vcs_info' in origin else ''}{origin['url']}"
