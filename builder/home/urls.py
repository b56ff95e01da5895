from django.urls import path

from builder.home.views import charts, compare, create, folders, index, my_lists, ticked

LIST = "lists/<slug:list_id>/"

urlpatterns = [
    path("", index.home, name="home"),
    path("clubs/", index.clubs, name="clubs"),
    path("new/<slug:key>/", create.new, name="new"),
    path("rules/<slug:key>/<int:version>/charts/", charts.charts, name="charts"),
    path("compare/", compare.compare, name="compare"),
    path("matchup/", compare.matchup, name="matchup"),
    path("lists/", my_lists.my_lists, name="lists"),
    path("bin/", my_lists.the_bin, name="bin"),
    path("folders/new/", folders.create, name="new-folder"),
    path("folders/<slug:folder_id>/rename/", folders.rename, name="rename-folder"),
    path("folders/<slug:folder_id>/delete/", folders.delete, name="delete-folder"),
    path("ticked/move/", ticked.move, name="move-lists"),
    path("ticked/pdf/", ticked.print_all, name="print-lists"),
    path("ticked/bin/", ticked.put_in_bin, name="bin-lists"),
    path("ticked/restore/", ticked.restore, name="restore-lists"),
    path("ticked/destroy/", ticked.destroy, name="destroy-lists"),
    path(LIST + "duplicate/", my_lists.duplicate, name="duplicate"),
    path(LIST + "delete/", my_lists.delete, name="delete"),
    path(LIST + "undelete/", my_lists.undelete, name="undelete"),
    path(LIST + "destroy/", my_lists.destroy, name="destroy"),
]
