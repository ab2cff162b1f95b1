"""Referees turn orders over gRPC."""

from collections.abc import Callable

import grpc

from sds.errors import SdsError
from sds.initiative import Declarations, Options, OrderedRound, RefereedGame, Setup, referee
from sds.initiative.options import read_command_points
from sds.rosters.boards import read_board
from sds.rosters.reader import Document
from sds.rosters.sides import read_plots, read_sides
from sds.wire import checks
from sds.wire.v1 import initiative_pb2 as wire
from sds.wire.v1 import initiative_pb2_grpc

MAX_ANSWERS, MAX_DOCUMENTS, MAX_PHASES, MAX_UNITS_IN_PLAY = 5_000, 100, 20, 400


class _Initiative(initiative_pb2_grpc.InitiativeServiceServicer):
    def Referee(  # noqa: N802
        self, request: wire.RefereeRequest, context: grpc.ServicerContext
    ) -> wire.RefereeResponse:
        unused: list[str] = []
        setup = _setup(request, unused.append)
        response = wire.RefereeResponse(unused="\n".join(unused))
        if request.play or request.own_dice or request.answers:
            if len(setup.units) > MAX_UNITS_IN_PLAY:
                raise SdsError(f"A whole game takes at most {MAX_UNITS_IN_PLAY} units.")
            game = RefereedGame(setup, request.answers)
            rounds = game.rounds
            if game.question:
                asked = game.question._asdict()
                asked["default_answer"] = asked.pop("default")
                response.question.CopyFrom(wire.RefereeQuestion(**asked))
        else:
            rounds = [
                referee(
                    setup.system,
                    setup.units,
                    seed=setup.seed,
                    number=setup.first_round,
                    options=setup.options,
                    declared=setup.declared,
                )
            ]
        response.rounds.extend(
            _round(r.seen_by(request.view) if request.view else r) for r in rounds
        )
        return response


def register(server: grpc.Server) -> None:
    initiative_pb2_grpc.add_InitiativeServiceServicer_to_server(_Initiative(), server)


def _setup(request: wire.RefereeRequest, tell: Callable[[str], None]) -> Setup:
    checks.at_most("answers", request.answers, MAX_ANSWERS)
    checks.at_most("phases", request.phases, MAX_PHASES)
    checks.at_most("rosters and plots", [*request.rosters, *request.plots], MAX_DOCUMENTS)
    options = Options(
        request.victim or None,
        request.advantage or None,
        read_command_points(request.command_points),
        tuple(request.phases),
        request.keep_order,
        checks.between("suits", request.suits or 1, 1, 4),
        request.move_first,
        request.sight or None,
        read_board(_document(request.map).text, "map") if request.HasField("map") else None,
    )
    plots = read_plots([_document(plot) for plot in request.plots], tell)
    declared = Declarations(
        request.rolls, request.passes, tuple(request.stratagems), plots, request.last_round
    )
    units = read_sides([_document(roster) for roster in request.rosters], request.group_by, tell)
    first = checks.between("round", request.round or 1, 1, checks.MAX_ROUND)
    return Setup(request.system, units, request.seed, options, declared, request.own_dice, first)


def _document(document: wire.Document) -> Document:
    return Document(document.name, document.content)


def _round(played: OrderedRound) -> wire.RefereedRound:
    document = played.to_json()
    steps = [
        {name: value for name, value in step._asdict().items() if name != "seen_by"}
        for step in played.steps
    ]
    return wire.RefereedRound(
        number=played.number,
        standings=[wire.InitiativeRoll(**standing) for standing in document["standings"]],
        steps=[wire.TurnStep(**step) for step in steps],
        positions=[
            wire.PlottedPosition(
                side=p.side, unit=p.unit, hex=p.hex, facing=p.facing, prone=p.prone
            )
            for p in played.positions
        ],
        command_points=played.command_points,
    )
