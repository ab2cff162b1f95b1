"""Makes the Java side of an SDS seat."""

from typing import Any

from sds.megamek.running.jvm import Jvm
from sds.wire.v1.bot_pb2 import Settings


def bot_options(jvm: Jvm, service: str, settings: Settings | None = None) -> Any:
    """A Java `BotOptions` for a service's address. Its setters return it."""
    options = jvm.bridge.bot.BotOptions(service)
    if settings is not None:
        options.settings(
            jvm.gateway.jvm.sds.wire.v1.Settings.parseFrom(settings.SerializeToString())
        )
    return options
