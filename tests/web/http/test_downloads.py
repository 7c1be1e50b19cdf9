from django.db import OperationalError
from django.http import StreamingHttpResponse

from solitarium.web.http.downloads import pace_downloads


def test_a_file_that_the_database_cuts_short_says_so(rf, db):
    def rows():
        yield "one\n"
        raise OperationalError("gone")

    reply = pace_downloads(lambda _: StreamingHttpResponse(rows()))(rf.get("/"))
    assert reply.getvalue() == b"one\n\nThis file is incomplete. Download it again.\n"
