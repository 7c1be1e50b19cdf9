"""The pages for signing in and for looking after an account. Their forms call the API."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe
from django.views.generic import TemplateView

from solitarium.web.accounts.api import tokens_of
from solitarium.web.accounts.auth import player_with, token_of
from solitarium.web.accounts.profile import describe
from solitarium.web.http.api import say
from solitarium.web.http.refusals import NotSignedInError
from solitarium.web.site.guests import has_played


@require_safe
def account_page(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"sends_mail": settings.SENDS_MAIL}
    try:
        player = player_with(request, token_of(request))
    except NotSignedInError as ban:
        player, context["ban"] = None, say(ban.reason)
    if player is None or player.is_guest:
        context["has_played"] = player is not None and has_played(player)
        return render(request, "accounts/join.html", context)
    context |= {"me": describe(player), "tokens": tokens_of(player, token_of(request))}
    return render(request, "accounts/account.html", context)


urlpatterns = [
    path("account", account_page, name="account"),
    path(
        "account/reset",
        TemplateView.as_view(template_name="accounts/reset.html"),
        name="reset-password",
    ),
]
