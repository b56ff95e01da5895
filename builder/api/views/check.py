from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.components import LIST_FILE_BODY, ref
from builder.api.parsers import ListFileParser, list_file
from builder.api.views.base import ApiViewSet
from builder.imports.importer import open_any, open_file


class CheckViewSet(ApiViewSet):
    permission_classes = [AllowAny]
    parser_classes = [ListFileParser]

    @extend_schema("check", request=LIST_FILE_BODY, responses={200: ref("Verdict")})
    def create(self, request: Request) -> Response:
        """The verdict on a list file, which is not stored. A token adds your clubs' rule sets.

        Sent as `text/plain`, the body may be a typed list.
        """
        opener = open_any if request.content_type.startswith("text/plain") else open_file
        return Response(opener(list_file(request), self.viewer).verdict.as_json())
