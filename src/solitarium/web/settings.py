"""Django's settings, from the environment. Reading them touches no file and no database."""

import os
import secrets
import time
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from solitarium.core import words
from solitarium.web import environment
from solitarium.web.folder import data_folder

_HERE = Path(__file__).resolve().parent

DATA_FOLDER = data_folder()
WARM_UP = not environment.is_off("WARM_UP")
RATE_LIMITS = not environment.is_off("RATE_LIMITS")

# Unless the host gives one, the first key made here is stored in the database, and that one is
# put in its place before anything is served: see ops.database.
SECRET_KEY = environment.setting("SECRET_KEY") or secrets.token_urlsafe(50)

# Who may ask, and how

_PUBLIC = environment.public_addresses()
#: The site's own address with no closing slash, for links that leave it, if the host gave one.
PUBLIC_URL = f"{_PUBLIC[0].scheme}://{_PUBLIC[0].netloc}" if _PUBLIC else ""
PROXIES = environment.proxies()
#: The word from which a private site's invitation is made. A public site has none.
PRIVATE = "" if environment.is_off("PRIVATE") else environment.setting("PRIVATE")

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
ALLOWED_HOSTS += [
    f"[{host}]" if ":" in host else host for host in (str(a.hostname) for a in _PUBLIC)
]
if environment.NETWORK_VARIABLE in os.environ and not _PUBLIC:
    ALLOWED_HOSTS = ["*"]  # which http.screening narrows to addresses and local names
CSRF_TRUSTED_ORIGINS = [f"{address.scheme}://{address.netloc}" for address in _PUBLIC]

if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _PUBLIC[0].netloc
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Over plain HTTP on a network, browsers ignore this header and complain of it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

# What answers

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "solitarium.web.ops",
    "solitarium.web.accounts",
    "solitarium.web.play",
    "solitarium.web.replays",
    "solitarium.web.site",
    "solitarium.web.roma",
    "solitarium.web.stats",
    "solitarium.web.competition",
    "solitarium.web.puzzles",
    "solitarium.web.rooms",
]
MIDDLEWARE = [
    "solitarium.web.http.logs.log_requests",
    "solitarium.web.http.headers.add_policies",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "solitarium.web.http.headers.CompressLongReplies",
    "solitarium.web.http.static.serve_static",
    "solitarium.web.http.headers.choose_language",
    "solitarium.web.http.downloads.pace_downloads",
    "solitarium.web.ops.health.answer_health",
    "solitarium.web.http.error_pages.show_errors",
    "solitarium.web.http.limits.limit_rates",
    "solitarium.web.http.screening.Screening",
    "solitarium.web.http.invitations.require_invitation",
    "django.middleware.common.CommonMiddleware",
    "solitarium.web.accounts.auth.renew_cookie",
    "django.middleware.csrf.CsrfViewMiddleware",
    "solitarium.web.http.sessions.admin_sessions",
    "axes.middleware.AxesMiddleware",
]
SILENCED_SYSTEM_CHECKS = ["admin.E408", "admin.E409", "admin.E410"]  # admin_sessions has the three
ROOT_URLCONF = "solitarium.web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_HERE / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "solitarium.web.site.context.navigation",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
SESSION_COOKIE_PATH = "/admin/"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_HERE / "static"]
STORAGES = {"staticfiles": {"BACKEND": "solitarium.web.http.static.VersionedStorage"}}

FRONT_GAME = "spider"  # the one that a first visit lands on

LANGUAGE_CODE = "en"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGES = list(words.LANGUAGES.items())
LOCALE_PATHS = [words.LOCALE_FOLDER]
TIME_ZONE = "UTC"

# Who is signing in

TOKEN_COOKIE_NAME = "solitarium_token"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.AllowAllUsersModelBackend",  # so that a ban can be told
]
PASSWORD_HASHERS = ["solitarium.web.accounts.hashing.Hasher"]
PASSWORD_RESET_TIMEOUT = 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("CommonPassword", "NumericPassword")
]

# A lock-out is for one name at one address. By address alone, one pupil could lock out a
# classroom; by name alone, anyone could lock out anyone.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "solitarium.web.accounts.lockouts.name_tried"
AXES_LOCKOUT_CALLABLE = "solitarium.web.accounts.lockouts.locked_out"
AXES_VERBOSE = False

# What is stored

SQLITE_FILE = DATA_FOLDER / "solitarium.sqlite3"
_DATABASE_URL = environment.setting("DATABASE_URL")
DATABASES = {
    "default": environment.postgresql_database(_DATABASE_URL)
    if _DATABASE_URL
    else environment.sqlite_database(SQLITE_FILE)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "accounts.Player"

# What is mailed

_MAIL = environment.mail_server()
# A link to whatever host a request names could send a player's reset key to a stranger.
SENDS_MAIL = _MAIL is not None and "*" not in ALLOWED_HOSTS
if _MAIL:
    EMAIL_BACKEND = "solitarium.web.accounts.smtp.EmailBackend"
    EMAIL_HOST, EMAIL_USE_SSL = _MAIL.hostname, _MAIL.scheme == "smtps"
    EMAIL_PORT = _MAIL.port or (465 if EMAIL_USE_SSL else 587)
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = (
        unquote(_MAIL.username or ""),
        unquote(_MAIL.password or ""),
    )
    EMAIL_USE_TLS = bool(EMAIL_HOST_USER) and not EMAIL_USE_SSL  # no password goes in the clear
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = environment.mail_sender(EMAIL_HOST_USER)

# What is logged

LOG_FOLDER = DATA_FOLDER / "logs"
_REQUEST_LOG: dict[str, Any] = {"()": "solitarium.web.http.logs.DailyFile", "folder": LOG_FOLDER}
if environment.is_off("LOG"):
    _REQUEST_LOG = {"class": "logging.NullHandler"}
elif environment.setting("LOG") == "stderr":
    _REQUEST_LOG = {"class": "logging.StreamHandler"}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "timed": {
            "()": "logging.Formatter",
            "fmt": "%(asctime)s.%(msecs)03dZ %(message)s",
            "datefmt": "%Y-%m-%dT%H:%M:%S",
            ".": {"converter": time.gmtime},
        }
    },
    "filters": {"keys": {"()": "solitarium.web.http.logs.KeyFilter"}},
    "handlers": {
        "errors": {"class": "logging.StreamHandler", "formatter": "timed", "filters": ["keys"]},
        "requests": {**_REQUEST_LOG, "formatter": "timed"},
    },
    "loggers": {
        "django": {"handlers": ["errors"], "level": "ERROR"},
        "psycopg": {"handlers": ["errors"], "level": "WARNING"},
        "solitarium": {"handlers": ["errors"], "level": "WARNING"},
        "solitarium.requests": {"handlers": ["requests"], "level": "INFO", "propagate": False},
    },
}
