from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from builder.advice import services
from builder.api.serializers.fields import Body, Shape, text, texts
from builder.api.serializers.lists import Content
from builder.api.views.lists import Own
from builder.lists.evaluation import evaluate_revision


class Wishes(Body):
    goal = s.ChoiceField(services.GOALS, required=False, help_text="By default, by the verdict.")
    pins = texts(required=False, help_text="The ids of selections that must stay.")
    lean = text(help_text="big, many or fighters.")
    owned_only = s.BooleanField(default=False, help_text="Keep to your collection.")


class Suggestion(Content):
    steps = texts()


class Advice(Shape):
    suggestions = Suggestion(many=True)
    reason = s.CharField(help_text="Why there are none.")
    conflict = texts(help_text="Rules and wishes that cannot all be met.")


class Suggestions(Own):
    @extend_schema("suggestions", request=Wishes, responses=Advice)
    def post(self, request: Request, list_id: str) -> Response:
        """Legal lists near this one. Nothing is changed: to take one, PUT its file."""
        evaluated, wishes = evaluate_revision(self.revision(list_id)), self.body(Wishes)
        goal = wishes.pop("goal", None) or services.natural_goal(evaluated)
        return Response(Advice(services.advise(self.viewer, evaluated, goal, **wishes)).data)
