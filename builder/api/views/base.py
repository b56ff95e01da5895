"""What every route of the API shares: who is asking, validation, and conditional reads."""

from typing import Any, cast

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.viewsets import GenericViewSet

from builder.accounts.models import User
from builder.accounts.viewer import Viewer
from builder.accounts.visitors import address_of
from builder.api.etags import conditional_read


class ApiViewSet(GenericViewSet[Any]):
    lookup_value_converter = "slug"

    @property
    def viewer(self) -> Viewer:
        if self.request.user.is_authenticated:
            return Viewer(self.user)
        return Viewer(address=address_of(self.request))

    @property
    def user(self) -> User:
        """Only for routes that need a token."""
        return cast(User, self.request.user)

    def validated_body(self, serializer_class: type[Serializer[Any]]) -> dict[str, Any]:
        return _validated(serializer_class(data=self.request.data))

    def validated_query(self, serializer_class: type[Serializer[Any]]) -> dict[str, Any]:
        # Given a QueryDict, DRF would read a missing boolean as an unticked box.
        return _validated(serializer_class(data=self.request.query_params.dict()))

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        response = super().finalize_response(request, response, *args, **kwargs)
        response.setdefault("Cache-Control", "private, no-cache")
        if request.method in ("GET", "HEAD") and response.status_code == 200:
            return conditional_read(request, response)
        return response

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {**super().default_response_headers, "Vary": "Authorization"}


def _validated(serializer: Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
