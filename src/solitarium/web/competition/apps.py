from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class CompetitionConfig(AppConfig):
    name = "solitarium.web.competition"

    def ready(self) -> None:
        from solitarium.web.competition.standings import rank_game, relist
        from solitarium.web.play.store import game_ended

        game_ended.connect(rank_game)
        post_save.connect(relist, settings.AUTH_USER_MODEL)
