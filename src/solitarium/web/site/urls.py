"""Mount these last: a game's name is the whole of its address."""

from django.urls import path, register_converter
from django.urls.converters import SlugConverter
from django.views.decorators.http import conditional_page
from django.views.i18n import set_language

from solitarium.web.http import invitations
from solitarium.web.play.rules import games
from solitarium.web.site import installing, views, words


class GameName(SlugConverter):
    """Matches the games on offer and nothing else, so that other addresses are left alone."""

    def to_python(self, value: str) -> str:
        if value not in games():
            raise ValueError(value)
        return value


register_converter(GameName, "game")

urlpatterns = [
    path("", views.play, name="home"),
    path("invitation", invitations.accept, name="invitation"),
    path("language", set_language, name="language"),
    path("words/<language>.json", conditional_page(words.Words.as_view()), name="words"),
    path("words/<language>.js", conditional_page(words.WordsScript.as_view()), name="words-script"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("sw.js", installing.service_worker),
    path("offline", views.offline_notice, name="offline"),
    path("privacy", views.privacy_page, name="privacy"),
    path("offline/copy.json", installing.copy),
    path("<game:game>", views.play, name="play"),
    path("<game:game>/deals.json", conditional_page(views.deals), name="deals"),
    path("<game:game>/files.json", installing.files),
    path("<game:game>/rules", views.rules_page, name="rules"),
]
