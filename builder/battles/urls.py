from django.urls import path

from builder.battles.views import battles, board, results, sides, taps

urlpatterns = [
    path("", battles.index, name="battles"),
    path("new/<path:address>", board.blank, name="blank-board"),
    path("resume/", battles.resume, name="resume-battle"),
    path("join/<slug:token>/", sides.join, name="join-battle"),
    path("report/<slug:token>/", results.shared_report, name="shared-report"),
    path("<slug:battle_id>/", board.table, name="battle"),
    path("<slug:battle_id>/edit/", taps.tap, name="tap"),
    path("<slug:battle_id>/moves/", board.poll, name="battle-moves"),
    path("<slug:battle_id>/sides/<int:number>/", sides.side, name="battle-side"),
    path("<slug:battle_id>/guest/", sides.guest, name="battle-guest"),
    path("<slug:battle_id>/result/", results.result, name="battle-result"),
    path("<slug:battle_id>/reopen/", results.reopen, name="reopen-battle"),
    path("<slug:battle_id>/report/", results.report, name="battle-report"),
    path("<slug:battle_id>/again/", battles.rematch, name="rematch"),
    path("<slug:battle_id>/delete/", battles.delete, name="delete-battle"),
]
