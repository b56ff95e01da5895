from django.conf import settings
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from builder.accounts.viewer import Viewer
from builder.lists.services.opening import open_file


class Check(APIView):
    def post(self, request: Request) -> Response:
        """The verdict on a list file. Needs no sign-in, and stores nothing."""
        data = request.stream.read(settings.LIMITS.file_bytes + 1) if request.stream else b""
        return Response(open_file(data, Viewer()).verdict.as_json())
