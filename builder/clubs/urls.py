from django.urls import include, path

from builder.clubs.views import library, members

one_club = [
    path("", library.browse, name="club"),
    path("members/", members.roll, name="members"),
    path("members/<int:member_id>/role/", members.set_role, name="set-role"),
    path("members/<int:member_id>/remove/", members.remove, name="remove-member"),
    path("invitation/", members.invitation, name="invitation"),
    path("rename/", members.rename, name="rename-club"),
    path("lists/<slug:list_id>/", library.listing, name="listing"),
    path("lists/<slug:list_id>/share/", library.share, name="share-with-club"),
    path("lists/<slug:list_id>/withdraw/", library.withdraw, name="withdraw"),
    path("lists/<slug:list_id>/comments/", library.comment, name="comment"),
    path(
        "lists/<slug:list_id>/comments/<int:comment_id>/delete/",
        library.delete_comment,
        name="delete-comment",
    ),
]

urlpatterns = [
    path("clubs/new/", members.new, name="new-club"),
    path("join/<slug:token>/", members.join, name="join"),
    path("clubs/<slug:club_id>/", include(one_club)),
]
