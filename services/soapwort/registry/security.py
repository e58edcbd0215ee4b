"""UDDI's security operations. Only a token's digest is stored, so the database reveals none."""

import hashlib
import secrets

from sqlalchemy import select

from soapwort.registry import logins, passwords
from soapwort.registry.caller import Caller
from soapwort.registry.database import SECOND, Transaction
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.publication_messages import (
    AuthToken,
    DiscardAuthToken,
    GetAuthToken,
    SuccessMessage,
)
from soapwort.registry.tables import accounts, tokens

TOKEN_SECONDS = 3_600
MAX_TOKENS = 1_000  # For each account. One more revokes the oldest.
TOKEN_BYTES = 32


def get_auth_token(caller: Caller, login: GetAuthToken) -> AuthToken:
    """Log in. The token lasts for an hour. Repeated failures are answered with E_busy."""
    source = logins.source_of(caller.peer)
    # Checked before the queue, so that a throttled caller takes no place in it, and again after,
    # so that guesses sent together count against each other.
    _hash_unless_throttled(caller, source, login.user_id)
    with passwords.turns.take(source):
        stored = _hash_unless_throttled(caller, source, login.user_id)
        right = passwords.matches(stored, login.cred)
        with caller.database.writing() as transaction:
            # The password may have been changed while it was being checked.
            if right and _password_hash(transaction, login.user_id) == stored:
                logins.clear_failures(transaction, source, login.user_id)
                return AuthToken(auth_info=_new_token(transaction, login.user_id))
            logins.record_failure(transaction, source, login.user_id)
    raise RegistryError(Code.UNKNOWN_USER, "the name or the password is wrong")


def discard_auth_token(caller: Caller, discard: DiscardAuthToken) -> SuccessMessage:
    """Log out. A token that has expired can be discarded too."""
    with caller.database.reading() as transaction:
        _token(transaction, discard.auth_info)
    with caller.database.writing() as transaction:
        same = tokens.c.digest == _digest(discard.auth_info)
        transaction.connection.execute(tokens.delete().where(same))
    return SuccessMessage()


def account_of(transaction: Transaction, token: str | None) -> str:
    account, expires = _token(transaction, token or "")
    if expires <= transaction.now:
        message = "the token has expired: call get_authToken again"
        raise RegistryError(Code.AUTH_TOKEN_EXPIRED, message)
    return account


def _token(transaction: Transaction, token: str) -> tuple[str, int]:
    query = select(tokens.c.account, tokens.c.expires).where(tokens.c.digest == _digest(token))
    row = transaction.connection.execute(query).first()
    if row is None:
        message = "authInfo must hold a token from get_authToken"
        raise RegistryError(Code.AUTH_TOKEN_REQUIRED, message)
    return row.account, row.expires


def _hash_unless_throttled(caller: Caller, source: str, name: str) -> str | None:
    with caller.database.reading() as transaction:
        logins.check_not_throttled(transaction, source, name)
        return _password_hash(transaction, name)


def _password_hash(transaction: Transaction, name: str) -> str | None:
    query = select(accounts.c.password_hash).where(accounts.c.name == name)
    stored: str | None = transaction.connection.scalar(query)
    return stored


def _new_token(transaction: Transaction, account: str) -> str:
    token = secrets.token_hex(TOKEN_BYTES)
    expires = transaction.now + TOKEN_SECONDS * SECOND
    row = {"digest": _digest(token), "account": account, "expires": expires}
    transaction.connection.execute(tokens.insert(), row)
    of_account = select(tokens.c.digest).where(tokens.c.account == account).correlate(None)
    surplus = of_account.order_by(tokens.c.expires.desc()).offset(MAX_TOKENS)
    transaction.connection.execute(tokens.delete().where(tokens.c.digest.in_(surplus)))
    return token


def _digest(token: str) -> str:
    """A token is random and long, so a fast hash is enough."""
    return hashlib.sha256(token.strip().encode()).hexdigest()
