"""Turns whatever goes wrong in one call into that call's status, so that the service lives on."""

import logging
from collections.abc import Callable
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from sds.errors import SdsError

_log = logging.getLogger(__name__)
_MAX_DETAIL_LENGTH = 600  # a status travels in a header, and clients cap those


class FaultGuard(grpc.ServerInterceptor):
    """Answers `SdsError` and unparsable bytes with INVALID_ARGUMENT, and a bug with INTERNAL."""

    def intercept_service(
        self,
        continuation: Callable[[grpc.HandlerCallDetails], "grpc.RpcMethodHandler[Any, Any] | None"],
        handler_call_details: grpc.HandlerCallDetails,
    ) -> "grpc.RpcMethodHandler[Any, Any] | None":
        handler = continuation(handler_call_details)
        if handler is None or handler.unary_unary is None:
            return handler
        behaviour, parse = handler.unary_unary, handler.request_deserializer

        def guarded(raw: bytes, context: grpc.ServicerContext) -> Any:
            code = grpc.StatusCode.INVALID_ARGUMENT
            try:
                return behaviour(parse(raw) if parse else raw, context)
            except DecodeError as error:
                detail = f"request: {error}"
            except SdsError as error:
                detail = str(error)
            except Exception as error:
                if context.code() is not None:  # type: ignore[attr-defined]
                    raise  # the method chose its own status with `abort`
                code = grpc.StatusCode.INTERNAL
                detail = f"SDS failed on this request: {type(error).__name__}: {error}"
                _log.error("%s", detail, exc_info=_log.isEnabledFor(logging.DEBUG))
            return context.abort(code, detail[:_MAX_DETAIL_LENGTH])

        return grpc.unary_unary_rpc_method_handler(
            guarded, response_serializer=handler.response_serializer
        )
