"""The replay page, for a game's own player and for whoever has its link."""

from django.urls import path
from django.views.generic import TemplateView

_page = TemplateView.as_view(template_name="replays/replay.html")

urlpatterns = [
    path("games/<uuid:game_id>", _page, name="replay"),
    path("replays/<slug:key>", _page, name="shared"),
]
