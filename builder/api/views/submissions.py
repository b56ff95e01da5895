"""Every answer is drawn from a SubmissionStatus, which holds only what the user may know."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.api.serializers import events as shapes
from builder.api.serializers.lists import Export
from builder.api.views.events import AtEvent
from builder.api.views.exports import DOWNLOADS, download
from builder.api.views.lists import Own
from builder.events.services import submissions
from builder.events.services.submissions import status_of


class Submissions(AtEvent, Own):
    @extend_schema("submissions", responses=shapes.Submission(many=True))
    def get(self, request: Request, event_id: str) -> Response:
        """Your own. For organisers, and for everyone after the reveal, all of them."""
        access = self.access(event_id)
        return self.paged(
            access.submissions(), shapes.Submission, lambda one: status_of(access, one)
        )

    @extend_schema("submit", request=shapes.NewSubmission, responses={201: shapes.Submitted})
    def post(self, request: Request, event_id: str) -> Response:
        """Hand in a revision of one of your lists, in place of any that you handed in before."""
        access, body = self.access(event_id), self.body(shapes.NewSubmission)
        event_format = get_object_or_404(access.event.formats, pk=body["format"])
        revision = self.revision(body["list"], body.get("revision"))
        found = {
            "submission": status_of(access, submissions.submit(access, event_format, revision)),
            "warnings": submissions.warnings(revision.fleet_list),
        }
        return Response(shapes.Submitted(found).data, 201)


class OneSubmission(AtEvent):
    @extend_schema("submission", responses=shapes.SubmissionDetail)
    def get(self, request: Request, event_id: str, submission_id: int) -> Response:
        """The list as it was handed in, without its notes."""
        access = self.access(event_id)
        found = get_object_or_404(access.submissions(), pk=submission_id)
        return Response(shapes.SubmissionDetail(status_of(access, found)).data)


class Review(AtEvent):
    @extend_schema("review", request=shapes.Review, responses=shapes.Submission)
    def post(self, request: Request, event_id: str, submission_id: int) -> Response:
        """For organisers. Accept the list, or return it with a note."""
        access = self.access(event_id)
        found = get_object_or_404(access.submissions(), pk=submission_id)
        submissions.review(access, found, **self.body(shapes.Review))
        return Response(shapes.Submission(status_of(access, found)).data)


class SubmissionExport(AtEvent):
    @extend_schema("export_submission", parameters=[Export], responses=DOWNLOADS)
    def get(self, request: Request, event_id: str, submission_id: int) -> HttpResponse:
        """A submission that you may read, as a list file, a PDF or text."""
        access = self.access(event_id)
        evaluated = status_of(
            access, get_object_or_404(access.submissions(), pk=submission_id)
        ).evaluated
        if evaluated is None:
            raise Http404
        return download(evaluated, self.query(Export))
