"""A long list as JSON, a page at a time. A ``Link`` header leads from each page to the next."""

from typing import NamedTuple, Self

from django.http import HttpRequest, HttpResponse
from django.utils.encoding import escape_uri_path

PAGE_BYTES = 1_000_000


class Page(NamedTuple):
    items: bytes  #: a JSON list
    next: int | None  #: where the next page starts

    @classmethod
    def of(cls, items: list[bytes], start: int, total: int) -> Self:
        end = start + len(items)
        return cls(b"[%s]" % b",".join(items), end if end < total else None)

    def reply(self, request: HttpRequest, content: bytes = b"") -> HttpResponse:
        """The list, or other JSON that holds it."""
        reply = HttpResponse(content or self.items, "application/json; charset=utf-8")
        if self.next:
            query = request.GET.copy()
            query["start"] = str(self.next)
            reply["Link"] = f'<{escape_uri_path(request.path)}?{query.urlencode()}>; rel="next"'
        return reply
