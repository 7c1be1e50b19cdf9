"""Every address of the site. Each app's routes and pages are mounted here."""

from django.urls import include, path

from solitarium.web.accounts import api as accounts
from solitarium.web.accounts import profile
from solitarium.web.accounts.auth import PLAYER_AUTH
from solitarium.web.advice import api as advice
from solitarium.web.advice import reviews
from solitarium.web.competition import api as competition
from solitarium.web.competition import coach_results, news, proofs
from solitarium.web.http.api import create_api
from solitarium.web.play import api as play
from solitarium.web.play import offline
from solitarium.web.puzzles import api as puzzles
from solitarium.web.puzzles import mistakes
from solitarium.web.puzzles import reviews as accuracy
from solitarium.web.replays import api as replays
from solitarium.web.roma import api as roma
from solitarium.web.roma import decks_api
from solitarium.web.rooms import api as rooms
from solitarium.web.site import admin, export, new_games
from solitarium.web.stats import api as stats
from solitarium.web.study import api as study

api = create_api(PLAYER_AUTH)
api.add_router("", play.router)  # routes are tried in order, and most requests are moves
api.add_router("", rooms.router)
api.add_router("", offline.router)
api.add_router("", new_games.router)
api.add_router("", accounts.router)
api.add_router("", profile.router)
api.add_router("", export.router)
api.add_router("", stats.router)
api.add_router("", competition.router)
api.add_router("", proofs.router)
api.add_router("", news.router)
api.add_router("", coach_results.router)
api.add_router("", advice.router)
api.add_router("", reviews.router)
api.add_router("", puzzles.router)
api.add_router("", mistakes.router)
api.add_router("", accuracy.router)
api.add_router("", replays.router)
api.add_router("", study.router)
api.add_router("", roma.router)
api.add_router("", decks_api.router)

urlpatterns = [
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    path("roma/", include("solitarium.web.roma.urls")),
    path("", include("solitarium.web.replays.urls")),
    path("", include("solitarium.web.study.urls")),
    path("", include("solitarium.web.site.account_pages")),
    path("", include("solitarium.web.stats.pages")),
    path("", include("solitarium.web.competition.pages")),
    path("", include("solitarium.web.puzzles.pages")),
    path("", include("solitarium.web.rooms.pages")),
    path("", include("solitarium.web.site.urls")),
]
