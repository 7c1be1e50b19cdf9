"""Django's admin, to rename or ban a player. It shows no game, so an administrator cannot peek."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils.functional import lazy

from solitarium.core.words import phrase
from solitarium.web.accounts.models import Player
from solitarium.web.http.api import say

if TYPE_CHECKING:
    _PlayerAdmin = admin.ModelAdmin[Player]
else:
    _PlayerAdmin = admin.ModelAdmin
_said = lazy(say, str)

site = admin.AdminSite()
site.site_header = site.site_title = "solitarium"


@admin.register(Player, site=site)
class PlayerAdmin(_PlayerAdmin):
    fields = ("name", "is_active", "joined", "last_seen")
    readonly_fields = ("joined", "last_seen")
    list_display = ("name", "is_active", "joined", "last_seen")
    list_filter = ("is_active",)
    search_fields = ("name",)
    ordering = ("-pk",)
    actions = ("ban", "lift_ban")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).exclude(name=None)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False

    def save_model(
        self, request: HttpRequest, obj: Player, form: "ModelForm[Any]", change: bool
    ) -> None:
        obj.save(update_fields=form.changed_data)  # the player may be changing the rest

    @admin.action(description=_said(phrase("Ban the selected players")))
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_active(request, players.exclude(pk=request.user.pk or 0), active=False)

    @admin.action(description=_said(phrase("Lift the ban on the selected players")))
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_active(request, players, active=True)

    def _set_active(self, request: HttpRequest, players: QuerySet[Player], *, active: bool) -> None:
        for player in players:  # one by one, since saving is what updates the boards
            player.is_active = active
            player.save(update_fields=["is_active"])
            self.log_change(request, player, [{"changed": {"fields": ["is_active"]}}])
