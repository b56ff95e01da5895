import io
import re

import pytest
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from builder.accounts.models import User
from builder.accounts.visitors import COOKIE
from builder.lists.models import Design
from tests.support.cast import Person, text_of
from tests.support.interleaving import before_the_write
from tests.support.lists import fleet

PASSWORD, NEW = "a long password", "another long one"
LOCKED = "Too many wrong passwords"


def sign_in(name="owner", password=PASSWORD, person=None, **meta):
    form = {"login": name, "password": password}
    return (person or Person()).post("/account/sign-in/", form, **meta)


def sign_up(person, name="visitor", url="/account/sign-up/", **more):
    return person.post(url, {"username": name, "password1": NEW, "password2": NEW, **more})


def use_link(link):
    person = Person()
    form = person.get(link[link.index("/account/") :])
    if form.status_code == 302:
        person.post(form.url, {"password1": NEW, "password2": NEW})
    return person.get("/account/").status_code == 200


@pytest.mark.parametrize("enter", [sign_up, lambda person: sign_in(person=person)])
def test_a_visitors_lists_and_designs_move_into_the_account(owner, visitor, enter):
    made = visitor.start(fleet("narn", "narn/gquan"))
    others = Person().start(fleet("narn"))
    design = Design.objects.create(visitor=made.visitor, game="acta", name="Flag", document={})
    response = enter(visitor)
    for row in (made, design, others):
        row.refresh_from_db()
    assert made.owner == design.owner == response.wsgi_request.user
    assert others.owner is None
    assert response.cookies[COOKIE]["max-age"] == 0


def test_next_survives_the_way_from_sign_in_to_sign_up(visitor):
    page = visitor.read("/account/sign-in/", next="/rules/")
    url = re.search(r'href="(/account/sign-up/[^"]*)"', page)[1]
    assert 'name="next" value="/rules/"' in visitor.read(url)
    assert sign_up(visitor, next="/rules/").url == "/rules/"


def test_a_host_can_close_sign_up(visitor, settings):
    settings.SIGNUP_OPEN = False
    assert "Sign-up is closed" in text_of(sign_up(visitor))
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("owner", "OWNER"),
        ("Émile", "e\u0301MILE"),
        ("Straße", "STRASSE"),
        ("ΟΔΟΣ", "οδος"),
        ("fish", "\ufb01sh"),
    ],
)
def test_a_name_is_one_account_whatever_its_case_or_form(visitor, name, other):
    Person(name)
    assert "already exists" in text_of(sign_up(visitor, other))
    assert sign_in(other).wsgi_request.user.username == name
    with pytest.raises(ValidationError, match="already exists"):
        User(username=other).clean()
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username=other, email="", interactive=False)
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username=other)])


def test_a_name_that_is_taken_during_a_sign_up_is_refused(visitor):
    with before_the_write("accounts_user", lambda: User.objects.create_user("émile")):
        assert "already exists" in text_of(sign_up(visitor, "Émile"))
    assert sign_up(visitor, "Emile").status_code == 302


def test_twins_from_an_earlier_release_both_sign_in(db):
    Person("Émile")
    User.objects.bulk_create([User(username="émile", twin=1, password=make_password(NEW))])
    for typed, password, name in [
        ("Émile", PASSWORD, "Émile"),
        ("émile", NEW, "émile"),
        ("ÉMILE", NEW, "émile"),
        ("émile", PASSWORD, ""),
    ]:
        assert sign_in(typed, password).wsgi_request.user.username == name
    with pytest.raises(CommandError, match="exactly: Émile or émile"):
        call_command("reset-link", "ÉMILE")


def test_a_session_from_an_earlier_release_stays_signed_in(owner, visitor):
    visitor.force_login(owner.user, "allauth.account.auth_backends.AuthenticationBackend")
    assert visitor.get("/account/").status_code == 200


def test_a_deactivated_user_cannot_sign_in(owner, visitor):
    User.objects.update(is_active=False)
    assert "inactive" in visitor.read(sign_in(person=visitor).url)
    assert visitor.get("/account/").status_code == 302


def test_wrong_passwords_lock_only_that_account_at_that_address(owner, clubmate):
    for _ in range(5):
        assert LOCKED not in text_of(sign_in("Owner", "wrong"))
    assert LOCKED in text_of(sign_in())
    assert LOCKED in text_of(sign_in(HTTP_X_FORWARDED_FOR="192.0.2.9"))
    assert sign_in("clubmate").status_code == 302
    assert sign_in(REMOTE_ADDR="192.0.2.1").status_code == 302


def test_behind_a_proxy_the_address_is_the_one_that_it_adds(owner, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    for n in range(5):
        sign_in(password="wrong", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}, 192.0.2.50")
    assert LOCKED in text_of(sign_in(HTTP_X_FORWARDED_FOR="192.0.2.50"))
    assert sign_in(HTTP_X_FORWARDED_FOR="192.0.2.51").status_code == 302
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    assert sign_in(HTTP_X_FORWARDED_FOR="192.0.2.51").status_code == 302


def test_the_admin_uses_the_sites_sign_in(owner, visitor):
    User.objects.update(is_staff=True)
    response = visitor.post("/admin/login/", {"username": "owner", "password": PASSWORD})
    assert response.url.startswith("/account/sign-in/")
    assert visitor.get("/admin/").status_code == 302
    assert owner.get("/admin/").status_code == 200


def test_changing_the_password_signs_other_browsers_out(owner, visitor):
    sign_in(person=visitor)
    form = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    assert owner.post("/account/password/", form).url == "/account/"
    assert [p.get("/account/").status_code for p in (owner, visitor)] == [200, 302]
    assert sign_in(password=NEW).status_code == 302


def test_without_mail_the_reset_page_says_to_ask_the_host(owner, visitor, mailoutbox):
    User.objects.update(email="owner@example.org")
    response = visitor.post("/account/reset/", {"email": "owner@example.org"})
    assert "Ask whoever hosts it" in text_of(response)
    assert mailoutbox == []


def test_the_hosts_reset_link_works_once(owner):
    call_command("reset-link", "Owner", stdout=(out := io.StringIO()), stderr=io.StringIO())
    assert [use_link(out.getvalue().strip()) for _ in range(2)] == [True, False]
    assert sign_in(password=NEW).status_code == 302
    with pytest.raises(CommandError, match="No active account is named outsider"):
        call_command("reset-link", "outsider")


@pytest.mark.usefixtures("mail_at_once")
def test_a_reset_link_goes_only_to_the_current_address(visitor, settings, mailoutbox):
    settings.MAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://club.example"
    sign_up(visitor, email="old@example.org")
    change = {"email": "New@example.org", "password": "wrong"}
    assert "not your password" in text_of(visitor.post("/account/email/", change))
    visitor.post("/account/email/", {**change, "password": NEW})
    for address in ("old@example.org", "new@example.org"):
        assert Person().post("/account/reset/", {"email": address}).url == "/account/reset/sent/"
    [mail] = mailoutbox
    assert mail.to == ["new@example.org"]
    assert use_link(re.search(r"https://club.example/\S+", mail.body)[0])


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("password/", "Change your password"),
        ("email/", "Your e-mail address"),
        ("reset/", "Send a link"),
        ("reset/sent/", "a link is on its way"),
        ("reset/1-wrong/", "wrong, used or too old"),
        ("sign-out/", 'class="card stack"'),
    ],
)
def test_each_page_opens_in_the_sites_frame(owner, settings, path, words):
    settings.MAIL_CONFIGURED = True
    page = owner.read(f"/account/{path}")
    assert words in page
    assert '<a href="/account/">Account</a>' in page


def test_signing_out_leaves_no_list_in_the_browser(owner, narn):
    owner.post("/account/sign-out/")
    assert owner.get(narn.get_absolute_url()).status_code == 404
    assert 'class="tick" href="/account/reset/"' in owner.read("/account/")
