from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import grpc
import pytest

from sds.formations.corpus import shipped_corpus
from sds.service.client import open_channel
from sds.service.faults import FaultGuard
from sds.service.formations import register
from sds.wire.design import decode_design, encode_design
from sds.wire.v1.design_pb2 import DesignFacts
from sds.wire.v1.formation_pb2 import ClassifyRequest
from sds.wire.v1.formation_pb2_grpc import FormationServiceStub

COMPANY = Path(__file__).parents[1] / "rosters" / "samples" / "company.csv"


@pytest.fixture(scope="module")
def classify():
    server = grpc.server(ThreadPoolExecutor(1), interceptors=[FaultGuard()])
    register(server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    with open_channel(f"127.0.0.1:{port}") as channel:
        call = FormationServiceStub(channel).Classify
        yield lambda **fields: call(ClassifyRequest(**fields), timeout=60).forces
    server.stop(None)


def test_a_roster_is_classified_and_explained(classify):
    command, pack, armour = classify(roster=COMPANY.read_bytes(), explain=True)
    assert (command.formation, pack.formation, pack.tactic) == ("Assault", "Sweep", "flank")
    assert list(command.explanation.criteria[-1].met_by) == ["Atlas AS7-D"]
    assert command.explanation.near_misses[0].swap in command.units
    assert not armour.HasField("formation")
    assert "is a vehicle" in armour.reason


def test_a_custom_design_travels_with_the_request(classify):
    custom = replace(shipped_corpus().designs["Jenner JR7-D"].facts, name="Homebrew HB-1")
    units = ["Homebrew HB-1", "JR7-D"] * 3
    [force] = classify(units=units, designs=[encode_design(custom)], any_size=True, explain=True)
    assert list(force.units) == ["Homebrew HB-1", "Jenner JR7-D"] * 3
    assert force.formation == "Sweep"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "either units or roster"),
        ({"units": ["Atlsa AS7-D"]}, "Nearest: Atlas AS7-D"),
        ({"units": ["AS7-D"], "faction": "nobody"}, "Unknown faction"),
        ({"units": ["AS7-D"] * 401, "explain": True}, "at most 400"),
        ({"units": ["X"], "designs": [DesignFacts(name="X", unit_type="Mek")]}, "weight_class"),
        ({"roster": b"<unit"}, "not well-formed"),
    ],
)
def test_a_bad_request_is_refused(classify, fields, words):
    with pytest.raises(grpc.RpcError) as caught:
        classify(**fields)
    assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert words in caught.value.details()


def test_every_design_survives_the_wire():
    designs = [design.facts for design in shipped_corpus().units.values()]
    assert [decode_design(encode_design(design)) for design in designs] == designs
