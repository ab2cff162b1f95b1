"""The gRPC server, for `sds serve` and for use inside another command."""

import importlib
import pkgutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

import sds.service
from sds.errors import SdsError
from sds.planner.decide import warm_up
from sds.service.access import TOKEN_VARIABLE, Endpoint, Tls, TokenGuard
from sds.service.bot import BotService
from sds.service.faults import FaultGuard
from sds.wire import limits
from sds.wire.v1 import bot_pb2_grpc

ANY_LOOPBACK_PORT = "127.0.0.1:0"

_THREADS = 8
_MAX_CALLS_AT_ONCE = 256
_GRACE_SECONDS = 1.0
_OPTIONS = (
    ("grpc.max_receive_message_length", limits.MAX_MESSAGE_BYTES),
    ("grpc.so_reuseport", 0),  # or a second service would silently share the port
)


@contextmanager
def running_service(
    listen: str = ANY_LOOPBACK_PORT,
    *,
    token: str | None = None,
    tls: Tls | None = None,
    weights: Path | None = None,
    warm: bool = True,
) -> Iterator[str]:
    """Serve for the length of a `with` block, and give the HOST:PORT that is listened on.

    The planner is warmed up before the port opens, so the first turn is as quick as any other.
    Without `warm`, that is left to the caller.
    """
    endpoint = Endpoint.parse(listen).resolved()
    if not (endpoint.is_loopback or token):
        raise SdsError(
            f"Other computers can reach {listen}, so the service needs a token. "
            f"Set {TOKEN_VARIABLE} or give --token-file, or listen on 127.0.0.1."
        )
    guards: list[grpc.ServerInterceptor] = [TokenGuard(token)] if token else []
    credentials = tls.credentials() if tls else None
    endpoint.check_free()
    bot = BotService(weights)
    if warm:
        warm_up()

    with ThreadPoolExecutor(_THREADS, thread_name_prefix="sds-service") as threads:
        server = grpc.server(
            threads,
            interceptors=[*guards, FaultGuard()],
            options=_OPTIONS,
            maximum_concurrent_rpcs=_MAX_CALLS_AT_ONCE,
        )
        status = _add_health_and_reflection(server, _add_services(server, bot))
        port = _bind(server, endpoint, credentials)
        server.start()
        try:
            yield str(Endpoint(endpoint.host, port))
        finally:
            status.enter_graceful_shutdown()
            server.stop(_GRACE_SECONDS).wait()


def _add_services(server: grpc.Server, bot: BotService) -> list[str]:
    """Add the bot, and each module of this package that has a `register(server)`; name them."""
    listing = _Listing(server)
    registrar = cast("grpc.Server", listing)
    bot_pb2_grpc.add_BotServiceServicer_to_server(bot, registrar)
    for found in pkgutil.iter_modules(sds.service.__path__, "sds.service."):
        if register := getattr(importlib.import_module(found.name), "register", None):
            register(registrar)
    return listing.names


class _Listing:
    """Notes the services that generated stubs add to a server, which gRPC does not tell."""

    def __init__(self, server: grpc.Server) -> None:
        self.names: list[str] = []
        self.add_generic_rpc_handlers = server.add_generic_rpc_handlers
        self._server = server

    def add_registered_method_handlers(self, service: str, handlers: dict[str, Any]) -> None:
        self.names.append(service)
        self._server.add_registered_method_handlers(service, handlers)


def _add_health_and_reflection(server: grpc.Server, served: list[str]) -> health.HealthServicer:
    names = [*served, health.SERVICE_NAME, reflection.SERVICE_NAME]
    status = health.HealthServicer()
    for name in names:
        status.set(name, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(status, server)
    reflection.enable_server_reflection(names, server)
    return status


def _bind(
    server: grpc.Server, endpoint: Endpoint, credentials: grpc.ServerCredentials | None
) -> int:
    try:
        if credentials is None:
            return server.add_insecure_port(str(endpoint))
        return server.add_secure_port(str(endpoint), credentials)
    except RuntimeError as error:
        raise SdsError(f"Cannot listen on {endpoint}. Choose another address.") from error
