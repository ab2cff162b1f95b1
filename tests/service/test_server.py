"""Health, reflection, tokens, TLS, and games that share a service."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from sds.errors import SdsError
from sds.service.access import Tls
from sds.service.server import running_service
from sds.wire import limits
from sds.wire.recording import read_recording
from sds.wire.v1 import bot_pb2_grpc
from tests.fixtures.games import AGAINST_PRINCESS


def is_serving(channel, **options):
    answer = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), **options)
    return answer.status == answer.SERVING


def code_of(call, *arguments, **options):
    with pytest.raises(grpc.RpcError) as refusal:
        call(*arguments, **options)
    return refusal.value.code()


def test_reflection_lists_the_services(real_service):
    with grpc.insecure_channel(real_service) as channel:
        names = set(ProtoReflectionDescriptorDatabase(channel).get_services())
    assert {f"sds.wire.v1.{name}Service" for name in ("Bot", "Formation", "Initiative")} < names


def test_garbage_and_oversize_messages_are_refused_and_the_service_lives(real_service):
    with grpc.insecure_channel(real_service) as channel:
        raw = channel.unary_unary("/sds.wire.v1.BotService/Activate")
        assert code_of(raw, b"\xff" * 9) == grpc.StatusCode.INVALID_ARGUMENT
        too_much = bytes(limits.MAX_MESSAGE_BYTES + 1)
        assert code_of(raw, too_much) == grpc.StatusCode.RESOURCE_EXHAUSTED
        assert is_serving(channel)


def test_it_will_not_listen_beyond_loopback_without_a_token():
    with pytest.raises(SdsError, match="needs a token"), running_service("0.0.0.0:0"):
        pass


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_over_tls_only_the_token_s_holder_is_served(tmp_path):
    tls = Tls(tmp_path / "cert.pem", tmp_path / "key.pem")
    make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=sds -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", tls.key, "-out", tls.certificate]
    subprocess.run(["openssl", *make.split(), *files], check=True, capture_output=True)
    trust = grpc.ssl_channel_credentials(tls.certificate.read_bytes())
    with running_service(token="sesame", tls=tls) as address:
        with grpc.secure_channel(address, trust) as channel:
            assert is_serving(channel, metadata=[("authorization", "Bearer sesame")])
            wrong = [("authorization", "Bearer barley")]
            assert code_of(is_serving, channel, metadata=wrong) == grpc.StatusCode.UNAUTHENTICATED
        with grpc.insecure_channel(address) as channel:
            assert code_of(is_serving, channel) == grpc.StatusCode.UNAVAILABLE


def test_games_played_at_once_get_the_answers_they_get_alone(real_service):
    recording = read_recording(AGAINST_PRINCESS)
    games = [[turn.request for turn in recording.activations()][:40] for _ in range(3)]
    for number, game in enumerate(games):
        for request in game:
            request.battle.board.key += f"-{number}"
            request.battle.board.palette[0].level += number
    with grpc.insecure_channel(real_service) as channel:
        activate = bot_pb2_grpc.BotServiceStub(channel).Activate

        def play(game):
            return [activate(request) for request in game]

        with ThreadPoolExecutor(3) as threads:
            together = [*threads.map(play, games)]
        assert together == [play(game) for game in games]
        assert together[0] != together[1]
