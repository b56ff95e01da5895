"""The user's own lists, and their revisions."""

from dataclasses import replace
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import (
    OpenApiParameter,
    OpenApiResponse,
    extend_schema,
    extend_schema_view,
)
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from builder.accounts.viewer import Viewer
from builder.advice import services as advice
from builder.api.components import LIST_FILE_BODY, ref
from builder.api.downloads import DOWNLOADS, download
from builder.api.errors import PreconditionRequired
from builder.api.etags import check_if_match, list_etag
from builder.api.parsers import JSONParser, ListFileParser, list_file
from builder.api.serializers import lists as serializers
from builder.api.serializers.advice import Advice, Wishes
from builder.api.serializers.edits import ANY_EDIT, Edited, parse_edit
from builder.api.views.base import ApiViewSet
from builder.imports.importer import open_file
from builder.lists import deletion, edits, queries, revisions
from builder.lists.evaluation import EvaluatedList, evaluate_list, evaluate_revision
from builder.lists.models import FleetList, Revision
from rules.engine import listfile
from rules.engine.limits import Refused

ETAG_HELP = "The list's ETag when you read it."
IF_MATCH = OpenApiParameter("If-Match", str, "header", description=ETAG_HELP)
REQUIRED_IF_MATCH = OpenApiParameter("If-Match", str, "header", True, description=ETAG_HELP)
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    "header",
    description="A write with a key already used does nothing. With If-Match, it gets the first "
    "answer again.",
)
CONFLICT = OpenApiResponse(ref("Conflict"), "It would overwrite a change that you have not seen.")


def get_revision(viewer: Viewer, list_id: str, number: int | None = None) -> Revision:
    """A revision of one of the viewer's lists: by default, the newest."""
    found = queries.heads() if number is None else queries.revisions().filter(number=number)
    return get_object_or_404(found, viewer.owns("fleet_list__"), fleet_list=list_id)


def list_response(evaluated: EvaluatedList, status: int = 200) -> Response:
    data = serializers.ListDetail(evaluated).data
    headers = {"ETag": list_etag(data)}
    if status == 201:
        headers["Location"] = reverse("api:list-detail", args=[data["id"]])
    return Response(data, status, headers=headers)


def apply_edit(view: ApiViewSet, list_id: str, edit: edits.Edit) -> revisions.Saved:
    """Makes the edit, subject to the request's If-Match and Idempotency-Key."""
    request = view.request
    key, check = request.headers.get("Idempotency-Key", ""), partial(check_if_match, request)
    try:
        saved = revisions.apply_edit(view.viewer, list_id, edit, key, check=check)
    except FleetList.DoesNotExist:
        raise Http404 from None
    if (first := saved.repeated) is None or "If-Match" not in request.headers:
        return saved
    # A retry gets the first answer. With the newest ETag instead, the client's next write
    # could overwrite edits that were made in between.
    if first.fleet_list.binned_at and first.fleet_list.binned_at > first.created_at:
        first.fleet_list.binned_at = None
    return replace(saved, evaluated=evaluate_revision(first))


@extend_schema_view(
    list=extend_schema(
        "lists",
        description="Your lists, the last changed first.",
        parameters=[serializers.ListSearch],
    )
)
class ListViewSet(ListModelMixin, ApiViewSet):
    serializer_class = serializers.ListSummary
    parser_classes = [ListFileParser]
    lookup_url_kwarg = "list_id"

    def get_queryset(self) -> QuerySet[FleetList]:
        search = self.validated_query(serializers.ListSearch)
        found = (queries.binned if search["binned"] else queries.kept)(self.viewer)
        return found.filter(queries.has_words(search.get("q", "")))

    def get_object(self) -> Revision:
        return get_revision(self.viewer, self.kwargs["list_id"])

    @extend_schema("create_list", request=LIST_FILE_BODY, responses={201: serializers.ListDetail})
    def create(self, request: Request) -> Response:
        """Make a list from a list file. An illegal list is kept and flagged."""
        evaluated = open_file(list_file(request), self.viewer)
        fleet_list = revisions.create(self.viewer, evaluated, "Imported the list")
        return list_response(evaluate_list(fleet_list), 201)

    @extend_schema("list", responses=serializers.ListDetail)
    def retrieve(self, request: Request, list_id: str) -> Response:
        """The list's file and verdict."""
        return list_response(evaluate_revision(self.get_object()))

    @extend_schema(
        "replace_list",
        parameters=[IDEMPOTENCY_KEY, REQUIRED_IF_MATCH],
        request=LIST_FILE_BODY,
        responses=serializers.ListDetail,
    )
    def update(self, request: Request, list_id: str) -> Response:
        """Replace the list, as a new revision. It keeps its event format."""
        fleet_list = get_object_or_404(queries.owned(self.viewer), pk=list_id)
        if "If-Match" not in request.headers:
            raise PreconditionRequired
        try:
            roster = listfile.read(list_file(request), settings.LIMITS)
        except Refused:
            # In HTTP, a failed precondition comes before any fault in the body.
            check_if_match(request, fleet_list)
            raise
        return list_response(apply_edit(self, list_id, edits.Replace(roster=roster)).evaluated)

    @extend_schema("bin_list", parameters=[IF_MATCH], responses={204: None})
    def destroy(self, request: Request, list_id: str) -> Response:
        """Move the list to the bin."""
        with transaction.atomic():
            locked = get_object_or_404(queries.owned(self.viewer).select_for_update(), pk=list_id)
            check_if_match(request, locked)
            deletion.set_binned(locked, binned=True)
        return Response(status=204)

    @extend_schema("unbin_list", request=None, responses=serializers.ListDetail)
    @action(detail=True, methods=["post"])
    def unbin(self, request: Request, list_id: str) -> Response:
        """Take the list out of the bin."""
        deletion.set_binned(self.get_object().fleet_list, binned=False)
        return list_response(evaluate_revision(self.get_object()))

    @extend_schema(
        "edit_list",
        parameters=[IDEMPOTENCY_KEY, IF_MATCH],
        request=ANY_EDIT,
        responses={200: Edited, 409: CONFLICT},
    )
    @action(detail=True, methods=["post"], url_path="edits", parser_classes=[JSONParser])
    def edit(self, request: Request, list_id: str) -> Response:
        """Make one change, of any kind that the editor can make. `op` names the kind."""
        get_object_or_404(queries.owned(self.viewer), pk=list_id)
        data = Edited(apply_edit(self, list_id, parse_edit(request.data))).data
        return Response(data, headers={"ETag": list_etag(data["list"])})

    @extend_schema("verdict", responses={200: ref("Verdict")})
    @action(detail=True)
    def verdict(self, request: Request, list_id: str) -> Response:
        """The list's verdict alone."""
        return Response(evaluate_revision(self.get_object()).verdict.as_json())

    @extend_schema("suggestions", request=Wishes, responses=Advice)
    @action(detail=True, methods=["post"], parser_classes=[JSONParser])
    def suggestions(self, request: Request, list_id: str) -> Response:
        """Legal lists near this one. Nothing is changed: to take one, PUT its file."""
        evaluated, wishes = evaluate_revision(self.get_object()), self.validated_body(Wishes)
        goal = wishes.pop("goal", None) or advice.natural_goal(evaluated)
        return Response(Advice(advice.advise(self.viewer, evaluated, goal, **wishes)).data)

    @extend_schema("export_list", parameters=[serializers.RevisionExport], responses=DOWNLOADS)
    @action(detail=True)
    def export(self, request: Request, list_id: str) -> HttpResponse:
        """The list as a list file, a PDF or text."""
        query = self.validated_query(serializers.RevisionExport)
        revision = get_revision(self.viewer, list_id, query.get("revision"))
        return download(evaluate_revision(revision), query)


@extend_schema_view(
    list=extend_schema("revisions", description="The list's history, newest first.")
)
class RevisionViewSet(ListModelMixin, ApiViewSet):
    serializer_class = serializers.Revision
    lookup_url_kwarg = "number"
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Revision]:
        fleet_list = get_object_or_404(queries.owned(self.viewer), pk=self.kwargs["list_id"])
        return fleet_list.revisions.defer("whole", "patch")

    def get_object(self) -> Revision:
        return get_revision(self.viewer, **self.kwargs)

    @extend_schema("revision", responses=serializers.ListDetail)
    def retrieve(self, request: Request, list_id: str, number: int) -> Response:
        """The list as it was."""
        return list_response(evaluate_revision(self.get_object()))

    @extend_schema(
        "restore_revision",
        parameters=[IDEMPOTENCY_KEY, IF_MATCH],
        request=None,
        responses=serializers.ListDetail,
    )
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, list_id: str, number: int) -> Response:
        """Bring this revision back, as a new one."""
        edit = edits.Restore(number=self.get_object().number)
        return list_response(apply_edit(self, list_id, edit).evaluated)
