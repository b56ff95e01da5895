"""A visitor without a browser, for tests against the real server."""

import http.cookiejar
import json
import urllib.parse
import urllib.request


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
