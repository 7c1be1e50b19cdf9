"""Every address of the site. Each app's routes and pages are mounted here."""

from django.urls import path

from solitarium.web.accounts import api as accounts
from solitarium.web.accounts import profile
from solitarium.web.advice import api as advice
from solitarium.web.api import create_api
from solitarium.web.competition import proofs
from solitarium.web.hosting import api as hosting
from solitarium.web.play import api as play

api = create_api()
api.add_router("", accounts.router)
api.add_router("", profile.router)
api.add_router("", proofs.router)
api.add_router("", play.router)
api.add_router("", hosting.router)
api.add_router("", advice.router)

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("solitarium.web.pages.urls")),
]
