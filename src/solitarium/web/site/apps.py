from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "solitarium.web.site"

    def ready(self) -> None:
        from solitarium.web.accounts.api import guest_joins
        from solitarium.web.site.guests import bring_along

        guest_joins.connect(bring_along)
