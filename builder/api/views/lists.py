"""The user's own lists."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.accounts.viewer import digest
from builder.api.edits import parse
from builder.api.endpoint import Endpoint
from builder.api.errors import Stale, Unconditional
from builder.api.serializers import lists as shapes
from builder.api.serializers.files import LIST_FILE_BODY, ref
from builder.api.views.exports import DOWNLOADS, download
from builder.imports.importer import open_file
from builder.lists import deletion, edits, queries, revisions
from builder.lists.evaluation import EvaluatedList, evaluate_list, evaluate_revision
from builder.lists.models import FleetList, Revision
from rules.engine import listfile

MATCH = "The list's ETag when you read it."
MUST_MATCH = OpenApiParameter("If-Match", str, "header", required=True, description=MATCH)
MAY_MATCH = OpenApiParameter("If-Match", str, "header", description=MATCH)
KEY = OpenApiParameter(
    "Idempotency-Key", str, "header", description="An edit with a key already used does nothing."
)


def answer(evaluated: EvaluatedList, status: int = 200) -> Response:
    """The ETag also covers the verdict, which a format can change with no new revision."""
    data = shapes.ListDetail(evaluated).data
    content = digest(json.dumps(data, sort_keys=True))[:16]
    headers = {"ETag": f'"{data["id"]}-{data["revision"]}-{content}"'}
    if status == 201:
        headers["Location"] = reverse("api:list", args=[data["id"]])
    return Response(data, status, headers=headers)


class Own(Endpoint):
    def revision(self, list_id: str, number: int | None = None) -> Revision:
        found = queries.heads() if number is None else queries.revisions().filter(number=number)
        return get_object_or_404(found, self.viewer.owns("fleet_list__"), fleet_list=list_id)

    @contextmanager
    def locked(self, list_id: str, *, must_match: bool = False) -> Iterator[FleetList]:
        """Holds the write lock from the test of If-Match to the end of the write."""
        with transaction.atomic():
            fleet_list = get_object_or_404(
                queries.owned(self.viewer).select_for_update(), pk=list_id
            )
            if "If-Match" in self.request.headers:
                current = ("*", f'"{fleet_list.pk}-{fleet_list.head}-')
                if not any(tag.startswith(current) for tag in self.tags("If-Match")):
                    raise Stale
            elif must_match:
                raise Unconditional
            yield fleet_list


class Lists(Own):
    @extend_schema("lists", parameters=[shapes.ListSearch], responses=shapes.ListSummary(many=True))
    def get(self, request: Request) -> Response:
        """Your lists, the last changed first."""
        search = self.query(shapes.ListSearch)
        found = (queries.binned if search["binned"] else queries.kept)(self.viewer)
        return self.paged(found.filter(queries.has_words(search.get("q", ""))), shapes.ListSummary)

    @extend_schema("create_list", request=LIST_FILE_BODY, responses={201: shapes.ListDetail})
    def post(self, request: Request) -> Response:
        """Make a list from a list file. An illegal list is kept and flagged."""
        evaluated = open_file(self.raw_body(), self.viewer)
        return answer(
            evaluate_list(revisions.create(self.viewer, evaluated, "Imported the list")), 201
        )


class OneList(Own):
    @extend_schema("list", responses=shapes.ListDetail)
    def get(self, request: Request, list_id: str) -> Response:
        """The list's file and verdict."""
        return answer(evaluate_revision(self.revision(list_id)))

    @extend_schema(
        "replace_list", parameters=[MUST_MATCH], request=LIST_FILE_BODY, responses=shapes.ListDetail
    )
    def put(self, request: Request, list_id: str) -> Response:
        """Replace the list, as a new revision. It keeps its event format."""
        raw = self.raw_body()
        with self.locked(list_id, must_match=True):
            change = edits.Replace(roster=listfile.read(raw, settings.LIMITS))
            saved = revisions.apply_edit(self.viewer, list_id, change)
        return answer(saved.evaluated)

    @extend_schema("bin_list", parameters=[MAY_MATCH], responses={204: None})
    def delete(self, request: Request, list_id: str) -> Response:
        """Move the list to the bin."""
        with self.locked(list_id) as fleet_list:
            deletion.set_binned(fleet_list, binned=True)
        return Response(status=204)


class Unbin(Own):
    @extend_schema("unbin_list", request=None, responses=shapes.ListDetail)
    def post(self, request: Request, list_id: str) -> Response:
        """Take the list out of the bin."""
        deletion.set_binned(self.revision(list_id).fleet_list, binned=False)
        return answer(evaluate_revision(self.revision(list_id)))


class Edits(Own):
    @extend_schema(
        "edit_list", parameters=[KEY, MAY_MATCH], request=shapes.Edit, responses=shapes.Edited
    )
    def post(self, request: Request, list_id: str) -> Response:
        """One of the editor's operations. `values` holds settings, or a selection's options."""
        self.revision(list_id)
        edit, key = self.body(shapes.Edit), request.headers.get("Idempotency-Key", "")
        with self.locked(list_id):
            saved = revisions.apply_edit(self.viewer, list_id, parse(edit), key)
        return Response(
            shapes.Edited(saved).data, headers={"ETag": answer(saved.evaluated)["ETag"]}
        )


class Revisions(Own):
    @extend_schema("revisions", responses=shapes.Revision(many=True))
    def get(self, request: Request, list_id: str) -> Response:
        """The list's history, newest first."""
        revisions = self.revision(list_id).fleet_list.revisions
        return self.paged(revisions.defer("document"), shapes.Revision)


class OneRevision(Own):
    @extend_schema("revision", responses=shapes.ListDetail)
    def get(self, request: Request, list_id: str, number: int) -> Response:
        """The list as it was."""
        return answer(evaluate_revision(self.revision(list_id, number)))


class Restore(Own):
    @extend_schema(
        "restore_revision", parameters=[KEY, MAY_MATCH], request=None, responses=shapes.ListDetail
    )
    def post(self, request: Request, list_id: str, number: int) -> Response:
        """Bring this revision back, as a new one."""
        revision, key = self.revision(list_id, number), request.headers.get("Idempotency-Key", "")
        with self.locked(list_id):
            saved = revisions.apply_edit(
                self.viewer, list_id, edits.Restore(number=revision.number), key
            )
        return answer(saved.evaluated)


class ListVerdict(Own):
    @extend_schema("verdict", responses={200: ref("Verdict")})
    def get(self, request: Request, list_id: str) -> Response:
        """The list's verdict alone."""
        return Response(evaluate_revision(self.revision(list_id)).verdict.as_json())


class ListExport(Own):
    @extend_schema("export_list", parameters=[shapes.RevisionExport], responses=DOWNLOADS)
    def get(self, request: Request, list_id: str) -> HttpResponse:
        """The list as a list file, a PDF or text."""
        query = self.query(shapes.RevisionExport)
        return download(evaluate_revision(self.revision(list_id, query.get("revision"))), query)
