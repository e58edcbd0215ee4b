"""Tokenize as a stock Spyne service: the same operation, with Spyne's own reading and writing."""

import soapwort.soap  # noqa: F401  It lets Spyne be imported on Python 3.12 and later.

# isort: split
from spyne import Application, ComplexModel, Integer, Service, Unicode, XmlAttribute, rpc
from spyne.protocol.soap import Soap11
from spyne.server.wsgi import WsgiApplication

from soapwort.base.budget import Budget
from soapwort.base.process import collect_rarely
from soapwort.subjects.lexer.operations import specs
from soapwort.subjects.lexer.operations.scanning import tokenize

NAMESPACE = "urn:soapwort:lexer:v1"


class LexerSpec(ComplexModel):  # type: ignore[misc]
    __namespace__ = "urn:soapwort:common:v1"
    builtin = Unicode


class Token(ComplexModel):  # type: ignore[misc]
    __namespace__ = NAMESPACE
    kind = XmlAttribute(Unicode)
    text = XmlAttribute(Unicode)
    line = XmlAttribute(Integer)
    column = XmlAttribute(Integer)


class TokenizeResult(ComplexModel):  # type: ignore[misc]
    __namespace__ = NAMESPACE
    _type_info = (("tokenCount", Integer), ("tokens", Token.customize(max_occurs="unbounded")))


class Lexer(Service):  # type: ignore[misc]
    @rpc(LexerSpec, Unicode, _returns=TokenizeResult, _operation_name="Tokenize")  # type: ignore[untyped-decorator]
    def call(self, lexer: LexerSpec, text: str) -> TokenizeResult:
        result = tokenize(Budget(), specs.LexerSpec(builtin=lexer.builtin), text)
        tokens = [token[:4] for token in result.tokens]
        return TokenizeResult(tokenCount=result.token_count, tokens=tokens)


application = WsgiApplication(
    Application([Lexer], NAMESPACE, in_protocol=Soap11(validator="lxml"), out_protocol=Soap11())
)
collect_rarely()
