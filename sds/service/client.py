"""The calling end of a bot service, for Python clients."""

import grpc

from sds.errors import SdsError
from sds.wire import limits

_CONNECT_SECONDS = 5
_OPTIONS = (
    ("grpc.max_receive_message_length", limits.MAX_MESSAGE_BYTES),
    ("grpc.enable_http_proxy", 0),  # a proxy in the environment cannot reach this loopback
)


def open_channel(address: str, *, trusted: bytes | None = None) -> grpc.Channel:
    """Open a channel: with TLS when `trusted` holds the PEM certificates to believe."""
    if trusted is None:
        return grpc.insecure_channel(address, _OPTIONS)
    return grpc.secure_channel(address, grpc.ssl_channel_credentials(trusted), _OPTIONS)


def bearer(token: str | None) -> tuple[tuple[str, str], ...]:
    """The metadata that presents a token with a call."""
    return (("authorization", f"Bearer {token}"),) if token else ()


def require_service(address: str, *, trusted: bytes | None = None) -> None:
    """Raise unless a gRPC server answers at the address."""
    with open_channel(address, trusted=trusted) as channel:
        try:
            grpc.channel_ready_future(channel).result(_CONNECT_SECONDS)
        except grpc.FutureTimeoutError:
            raise SdsError(
                f"No service answers at {address}. Start one with `sds serve --listen {address}`."
            ) from None
