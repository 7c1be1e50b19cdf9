"""The puzzles' page. It is the same for everyone, so it can be kept for offline play."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe


@require_safe
def puzzles_page(request: HttpRequest) -> HttpResponse:
    return render(request, "puzzles/puzzles.html")


urlpatterns = [path("puzzles", puzzles_page, name="puzzles")]
