from django.apps import AppConfig


class OpsConfig(AppConfig):
    name = "solitarium.web.ops"
    label = "hosting"  # stored tables and migrations carry this name
