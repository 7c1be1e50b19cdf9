"""Django's SMTP backend, for a user and a password in any alphabet. smtplib takes only ASCII."""

import smtplib
from base64 import b64encode

from django.core.mail.backends import smtp


class _Smtp(smtplib.SMTP):
    def login(
        self, user: str, password: str, *, initial_response_ok: bool = True
    ) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        is_plain = "PLAIN" in self.esmtp_features.get("auth", "").upper().split()
        code, said = self.docmd("AUTH", "PLAIN" if is_plain else "LOGIN")
        for answer in [f"\0{user}\0{password}"] if is_plain else [user, password]:
            if code == 334:  # the server asks for more
                code, said = self.docmd(b64encode(answer.encode()).decode())
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, said)
        return code, said


class _SmtpOverTls(_Smtp, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SmtpOverTls if self.use_ssl else _Smtp
