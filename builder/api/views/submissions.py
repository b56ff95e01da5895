"""Submitted lists. Each answer comes from a SubmissionStatus: only what the user may know."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.downloads import DOWNLOADS, download
from builder.api.serializers import events as serializers
from builder.api.serializers.lists import Export
from builder.api.views.events import EventAccessViewSet
from builder.api.views.lists import get_revision
from builder.events.models import Submission
from builder.events.services import submissions
from builder.events.services.statuses import status_of


@extend_schema_view(
    list=extend_schema(
        "submissions",
        description="Your own. For organisers, and for everyone after the reveal, all of them.",
    )
)
class SubmissionViewSet(ListModelMixin, EventAccessViewSet):
    serializer_class = serializers.Submission
    lookup_url_kwarg = "submission_id"
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Submission]:
        return self.access.submissions()

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        """A status evaluates its list, so only those on the page are worked out."""
        return [status_of(self.access, one) for one in super().paginate_queryset(queryset) or ()]

    @extend_schema(
        "submit", request=serializers.NewSubmission, responses={201: serializers.Submitted}
    )
    def create(self, request: Request, event_id: str) -> Response:
        """Hand in a revision of one of your lists, in place of any that you handed in before."""
        access, body = self.access, self.validated_body(serializers.NewSubmission)
        event_format = get_object_or_404(access.event.formats, pk=body["format"])
        revision = get_revision(self.viewer, body["list"], body.get("revision"))
        submitted = {
            "submission": status_of(access, submissions.submit(access, event_format, revision)),
            "warnings": submissions.warnings(revision.fleet_list),
        }
        return Response(serializers.Submitted(submitted).data, 201)

    @extend_schema("submission", responses=serializers.SubmissionDetail)
    def retrieve(self, request: Request, event_id: str, submission_id: int) -> Response:
        """The list as it was handed in, without its notes."""
        status = status_of(self.access, self.get_object())
        return Response(serializers.SubmissionDetail(status).data)

    @extend_schema("review", request=serializers.Review)
    @action(detail=True, methods=["post"])
    def review(self, request: Request, event_id: str, submission_id: int) -> Response:
        """For organisers. Accept the list, or return it with a note."""
        submission = submissions.to_review(self.access, submission_id)
        submissions.review(self.access, submission, **self.validated_body(serializers.Review))
        return Response(serializers.Submission(status_of(self.access, submission)).data)

    @extend_schema("export_submission", parameters=[Export], responses=DOWNLOADS)
    @action(detail=True)
    def export(self, request: Request, event_id: str, submission_id: int) -> HttpResponse:
        """A submission that you may read, as a list file, a PDF or text."""
        evaluated = status_of(self.access, self.get_object()).evaluated
        if evaluated is None:
            raise Http404
        return download(evaluated, self.validated_query(Export))
