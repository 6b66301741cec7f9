from shop.auth.password_policy import PasswordPolicy
from shop.auth.sessions import Session


def test_rejects_short_password():
    assert PasswordPolicy([]).check("ab1") == ["too short"]


def test_accepts_long_password():
    assert PasswordPolicy([]).check("correct1horse") == []


def test_rejects_letters_only():
    assert PasswordPolicy([]).check("batterystaple") == ["needs a digit"]


def test_one_failure_does_not_lock():
    policy = PasswordPolicy([])
    policy.record_failure("ada")
    assert not policy.is_locked()


def test_session_expires():
    session = Session("ada", now=0)
    assert session.is_valid(now=1799)
    assert not session.is_valid(now=1800)


def test_renewing_extends_the_session():
    session = Session("ada", now=0)
    session.renew(now=1000)
    assert session.is_valid(now=2000)
