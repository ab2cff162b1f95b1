"""`sds serve`: the bot service alone."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sds.errors import SdsError

app = typer.Typer()


@app.command()
def serve(
    listen: Annotated[
        str, typer.Option(metavar="HOST:PORT", help="Where to listen. Port 0 takes any free one.")
    ] = "127.0.0.1:50051",
    token_file: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A file holding the token that callers must send; SDS_TOKEN does the same. "
            "Needed on any address but loopback.",
        ),
    ] = None,
    tls_cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Serve TLS with this PEM certificate.")
    ] = None,
    tls_key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The certificate's PEM private key.")
    ] = None,
    weights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play with these weights.")
    ] = None,
) -> None:
    """Run the bot service alone, for `sds play --service` and other gRPC clients."""
    from sds.service.access import Endpoint, Tls, find_token
    from sds.service.server import running_service

    if (tls_cert is None) != (tls_key is None):
        raise SdsError("TLS needs both --tls-cert and --tls-key.")
    tls = Tls(tls_cert, tls_key) if tls_cert and tls_key else None
    token = find_token(token_file)
    with (
        suppress(KeyboardInterrupt),
        running_service(listen, token=token, tls=tls, weights=weights) as address,
    ):
        print(f"Listening on {address}", flush=True)
        if tls is None and not Endpoint.parse(address).is_loopback:
            print(
                "Without --tls-cert and --tls-key, the token and the game travel unencrypted.",
                file=sys.stderr,
            )
        while True:
            time.sleep(60)  # Ctrl-C ends a sleep on Windows too, but not a wait on a lock
