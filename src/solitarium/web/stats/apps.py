from django.apps import AppConfig


class StatsConfig(AppConfig):
    name = "solitarium.web.stats"

    def ready(self) -> None:
        from solitarium.web.play.store import game_ended
        from solitarium.web.stats.tallies import count_game

        game_ended.connect(count_game)
