"""A real mail server on loopback."""

import email
import email.policy
import threading

from aiosmtpd.controller import Controller

from tests.support.postgres import free_port


class MailServer:
    def __init__(self):
        self.port, self.received, self.refusing = free_port(), [], False
        #: While this is cleared, the server keeps a sender waiting.
        self.answering = threading.Event()
        self.answering.set()

    def __enter__(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60
        )
        self.controller.start()
        return self

    def __exit__(self, *error):
        self.answering.set()
        self.controller.stop()

    async def handle_DATA(self, server, session, envelope):
        self.answering.wait()
        if self.refusing:
            return "451 Try again later"
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"
