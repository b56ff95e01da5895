from django.urls import path

from builder.home.views import charts, compare, create, index, my_lists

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
    path(LIST + "duplicate/", my_lists.duplicate, name="duplicate"),
    path(LIST + "delete/", my_lists.delete, name="delete"),
    path(LIST + "undelete/", my_lists.undelete, name="undelete"),
    path(LIST + "destroy/", my_lists.destroy, name="destroy"),
]
