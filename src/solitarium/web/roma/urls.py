"""The addresses under /roma/, but for the rules, which every game has."""

from django.urls import path

from solitarium.web.roma import views

app_name = "roma"
urlpatterns = [
    path("check", views.page, {"name": "check"}, name="check"),
    path("crosswords", views.page, {"name": "crosswords"}, name="crosswords"),
    path("worksheets", views.page, {"name": "worksheets"}, name="worksheets"),
    path("decks", views.page, {"name": "decks"}, name="decks"),
    path("guide.json", views.guided_game, name="guide"),
    path("print/rules", views.page, {"name": "print-rules"}, name="print-rules"),
    path("print/deck/<int:level>", views.printable_deck, name="print-deck"),
]
