"""A visitor without a browser, for tests against the real server."""

import html
import http.cookiejar
import json
import urllib.error
import urllib.parse
import urllib.request

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

PASSWORD = "a long password"


class Visitor:
    def __init__(self, url):
        self.url = url
        self.cookies = http.cookiejar.CookieJar()
        self.opener = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(self.cookies))
        self.get("/import/")

    def get(self, path):
        with self.opener.open(self.url + path, timeout=60) as reply:
            return reply.read()

    def post(self, path, form, headers=None):
        """Gives the path that the request ended at."""
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        body, headers = (
            urllib.parse.urlencode(form).encode(),
            {"X-CSRFToken": token, **(headers or {})},
        )
        request = urllib.request.Request(self.url + path, body, headers)
        with self.opener.open(request, timeout=60) as reply:
            reply.read()
            return urllib.parse.urlsplit(reply.url).path

    def start(self, document):
        return self.post("/import/", {"text": json.dumps(document)})

    def edit(self, path, **form):
        self.post(f"{path}edit/", form, {"HX-Request": "true"})

    def document(self, path):
        return json.loads(self.get(f"{path}sheet/?as=json"))

    def send(self, path, body=None, headers=None):
        """The status and the text of the reply, even of a refusal. A dict goes as a form."""
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        body = urllib.parse.urlencode(body).encode() if isinstance(body, dict) else body
        headers = {"X-CSRFToken": token, **(headers or {})}
        try:
            reply = self.opener.open(
                urllib.request.Request(self.url + path, body, headers), None, 60
            )
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, html.unescape(reply.read().decode(errors="replace"))

    def upload(self, path, *files, **form):
        """Each file is a name and its bytes."""
        sent = [SimpleUploadedFile(name, content) for name, content in files]
        body = encode_multipart(BOUNDARY, {**form, "file": sent})
        return self.send(path, body, {"Content-Type": MULTIPART_CONTENT})

    def browser_cookies(self):
        """For Playwright's `add_cookies`, so that a browser is this visitor."""
        return [{"name": one.name, "value": one.value, "url": self.url} for one in self.cookies]

    def sign_up(self, name):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.post("/account/sign-up/", form) == "/lists/"
