from django.urls import include, path

from builder.lists.views import editor, history, moving, pairs, sharing, shelf, starting

one_list = [
    path("", editor.editor, name="editor"),
    path("edit/", editor.edit, name="edit"),
    path("preview/", editor.preview, name="preview"),
    path("designs/", editor.reusable, name="reusable"),
    path("designs/<int:design_id>/forget/", editor.forget_design, name="forget-design"),
    path("sheet/", history.sheet, name="sheet"),
    path("history/", history.history, name="history"),
    path("history/<int:number>/", history.sheet, name="revision"),
    path("history/<int:number>/restore/", history.restore, name="restore"),
    path("rules/", moving.move, name="move"),
    path("share/", sharing.share, name="share"),
    path("share/<int:share_id>/revoke/", sharing.revoke, name="revoke"),
    path("duplicate/", shelf.duplicate, name="duplicate"),
    path("delete/", shelf.delete, name="delete"),
    path("undelete/", shelf.undelete, name="undelete"),
    path("destroy/", shelf.destroy, name="destroy"),
]

urlpatterns = [
    path("", starting.home, name="home"),
    path("new/<slug:key>/", starting.new, name="new"),
    path("import/", starting.import_list, name="import"),
    path("examples/<slug:game>/<slug:slug>/", starting.example, name="example"),
    path("lists/", shelf.my_lists, name="lists"),
    path("compare/", pairs.compare, name="compare"),
    path("matchup/", pairs.matchup, name="matchup"),
    path("bin/", shelf.the_bin, name="bin"),
    path("lists/<slug:list_id>/", include(one_list)),
    path("s/<slug:token>/", sharing.shared, name="shared"),
]
