from django.urls import include, path

from builder.editor.views import change_ruleset, editor, history, panels, shares

one_list = [
    path("", editor.editor, name="editor"),
    path("edit/", editor.edit, name="edit"),
    path("preview/", panels.preview, name="preview"),
    path("move/", panels.move_menu, name="move-menu"),
    path("designs/", panels.reusable, name="reusable"),
    path("designs/<int:design_id>/forget/", panels.forget_design, name="forget-design"),
    path("history/", history.history, name="history"),
    path("history/<int:number>/restore/", history.restore, name="restore"),
    path("rules/", change_ruleset.change_ruleset, name="change-ruleset"),
    path("share/", shares.share, name="share"),
    path("share/<int:share_id>/revoke/", shares.revoke, name="revoke"),
]

urlpatterns = [path("lists/<slug:list_id>/", include(one_list))]
