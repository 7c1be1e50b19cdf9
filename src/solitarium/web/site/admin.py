"""Django's admin, to rename or ban a player. It shows no game, so an administrator cannot peek."""

from copy import copy
from typing import TYPE_CHECKING, Any, cast

from django.contrib import admin, messages
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.auth.views import PasswordChangeView
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import lazy

from solitarium.core.errors import SolitariumError
from solitarium.core.words import phrase
from solitarium.web.accounts import passwords
from solitarium.web.accounts.models import Player
from solitarium.web.http.api import say

if TYPE_CHECKING:
    _PlayerAdmin = admin.ModelAdmin[Player]
else:
    _PlayerAdmin = admin.ModelAdmin
_said = lazy(say, str)


class _PasswordForm(AdminPasswordChangeForm):
    """The rules of every other change of password, and the same signing out of devices."""

    def validate_password_for_user(self, user: Any, password_field_name: str = "") -> None:
        try:
            if password := self.cleaned_data.get(password_field_name):
                passwords.choose_password(copy(user), password)
        except SolitariumError as error:
            self.add_error(password_field_name, say(error.reason))

    def save(self, commit: bool = True) -> Any:
        passwords.replace_password(cast("Player", self.user), self.cleaned_data["new_password1"])
        return self.user


class _Site(admin.AdminSite):
    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        request.current_app = self.name
        return PasswordChangeView.as_view(
            form_class=_PasswordForm,
            success_url=reverse("admin:password_change_done"),
            extra_context=self.each_context(request),
        )(request)


site = _Site()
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
        if players.filter(pk=request.user.pk or 0).exists():
            self.message_user(request, say(phrase("You cannot ban yourself.")), messages.WARNING)
        if names := self._set_active(
            request, players.exclude(pk=request.user.pk or 0), active=False
        ):
            self.message_user(request, say(phrase("Banned: {names}.", names=names)))

    @admin.action(description=_said(phrase("Lift the ban on the selected players")))
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        names = self._set_active(request, players, active=True)
        self.message_user(request, say(phrase("No longer banned: {names}.", names=names)))

    def _set_active(self, request: HttpRequest, players: QuerySet[Player], *, active: bool) -> str:
        """Return their names."""
        for player in players:  # one by one, since saving is what updates the boards
            player.is_active = active
            player.save(update_fields=["is_active"])
            self.log_change(request, player, [{"changed": {"fields": ["is_active"]}}])
        return ", ".join(map(str, players))
