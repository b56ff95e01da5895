from allauth.account import views as allauth
from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import path, re_path, reverse_lazy

from builder.accounts import views

_ACCOUNT = reverse_lazy("account")

urlpatterns = [
    path("account/sign-up/", allauth.signup, name="account_signup"),
    path("account/sign-in/", allauth.login, name="account_login"),
    path("account/sign-out/", allauth.logout, name="account_logout"),
    path("account/inactive/", allauth.account_inactive, name="account_inactive"),
    path("account/password/", allauth.password_change, name="account_change_password"),
    path("account/reset/", views.reset_password, name="account_reset_password"),
    path("account/reset/sent/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^account/reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        allauth.PasswordResetFromKeyView.as_view(success_url=_ACCOUNT),
        name="account_reset_password_from_key",
    ),
    # Stands in front of the admin's own sign-in, which has no rate limit.
    path("admin/login/", secure_admin_login(admin.site.login), name="account_admin_login"),
]
