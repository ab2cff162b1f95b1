"""Where the service listens, and who may call it."""

import hmac
import ipaddress
import os
import socket
import ssl
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import grpc

from sds.errors import SdsError
from sds.rosters.text import decode

TOKEN_VARIABLE = "SDS_TOKEN"
_MAX_PORT = 65_535
_MAX_TOKEN_LENGTH = 1_024


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A host and a port. Port 0 asks for any free one."""

    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Endpoint":
        host, _, port = text.strip().rpartition(":")
        host = host.removeprefix("[").removesuffix("]")
        digits = port.isascii() and port.isdigit() and len(port) <= len(str(_MAX_PORT))
        if not (host and digits and int(port) <= _MAX_PORT):
            raise SdsError(f"{text!r} is not an address. Write HOST:PORT, as in 127.0.0.1:50051.")
        return cls(host, int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def resolved(self) -> "Endpoint":
        """The numeric address to bind, so that what is checked is what is listened on."""
        try:
            found = socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            raise SdsError(
                f"Cannot listen on {self}: the host is unknown. Name one of this computer's "
                "addresses, such as 127.0.0.1."
            ) from error
        first = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        return Endpoint(str(first[4][0]), self.port)

    @property
    def is_loopback(self) -> bool:
        """Whether a resolved address can be reached from this computer alone."""
        return ipaddress.ip_address(self.host).is_loopback

    def check_free(self) -> None:
        """Fail with the system's reason if this resolved address cannot be bound."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            socket.create_server((self.host, self.port), family=family).close()
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno else error
            raise SdsError(f"Cannot listen on {self}: {reason}. Choose another address.") from error


@dataclass(frozen=True, slots=True)
class Tls:
    """The PEM files of a server's certificate chain and of its private key."""

    certificate: Path
    key: Path

    def credentials(self) -> grpc.ServerCredentials:
        pair = (self.key.read_bytes(), self.certificate.read_bytes())
        try:  # gRPC would report a bad pair only as a failure to bind
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(self.certificate, self.key, password="")
        except ssl.SSLError as error:
            raise SdsError(
                f"{self.certificate} and {self.key} are not a certificate and its key. "
                "Both must be PEM files, and the key must have no passphrase."
            ) from error
        return grpc.ssl_server_credentials([pair])


def find_token(file: Path | None = None) -> str | None:
    """Return the token in a file, or else the one in the environment, or None."""
    if file is None:
        token = os.environ.get(TOKEN_VARIABLE, "").strip()
        return checked_token(token, TOKEN_VARIABLE) if token else None
    with file.open("rb") as stream:
        raw = stream.read(4 * _MAX_TOKEN_LENGTH)
    return checked_token(decode(raw, str(file)).strip(), str(file))


def checked_token(token: str, source: str = "The token") -> str:
    """Return a token that can travel as gRPC metadata. The message never repeats it."""
    if not 0 < len(token) <= _MAX_TOKEN_LENGTH or not all("!" <= c <= "~" for c in token):
        raise SdsError(
            f"{source} must be one word of up to {_MAX_TOKEN_LENGTH} ASCII letters, digits and "
            "punctuation marks."
        )
    return token


class TokenGuard(grpc.ServerInterceptor):
    """Refuses every call that lacks `authorization: Bearer TOKEN`, before reading its message."""

    def __init__(self, token: str) -> None:
        self._expected = f"Bearer {checked_token(token)}".encode()
        self._refusal: grpc.RpcMethodHandler[Any, Any] = grpc.stream_stream_rpc_method_handler(
            _refuse
        )

    def intercept_service(
        self,
        continuation: Callable[[grpc.HandlerCallDetails], "grpc.RpcMethodHandler[Any, Any] | None"],
        handler_call_details: grpc.HandlerCallDetails,
    ) -> "grpc.RpcMethodHandler[Any, Any] | None":
        given = dict(handler_call_details.invocation_metadata).get("authorization", "")
        if hmac.compare_digest(str(given).encode(errors="replace"), self._expected):
            return continuation(handler_call_details)
        return self._refusal


def _refuse(requests: Iterator[Any], context: grpc.ServicerContext) -> NoReturn:
    context.abort(
        grpc.StatusCode.UNAUTHENTICATED,
        f"This service needs its token. Set {TOKEN_VARIABLE} to it, or send it as "
        "'authorization: Bearer TOKEN'.",
    )
