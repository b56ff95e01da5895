from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.endpoint import Endpoint
from builder.api.serializers.files import LIST_FILE_BODY, ref
from builder.imports.importer import open_file


class Check(Endpoint):
    permission_classes = [AllowAny]

    @extend_schema("check", request=LIST_FILE_BODY, responses={200: ref("Verdict")})
    def post(self, request: Request) -> Response:
        """The verdict on a list file, which is not stored. A token adds your clubs' rule sets."""
        return Response(open_file(self.raw_body(), self.viewer).verdict.as_json())
