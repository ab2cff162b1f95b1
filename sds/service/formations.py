"""Classifies forces over gRPC."""

from dataclasses import asdict

import grpc

from sds.errors import SdsError
from sds.formations.designs import ListedDesign
from sds.formations.factions import faction_code
from sds.rosters.classified import classify_forces
from sds.rosters.forces import group, resolve
from sds.rosters.lookup import Lookup
from sds.rosters.names import shipped_names
from sds.rosters.reader import Document
from sds.rosters.roster import listing_of
from sds.wire.design import decode_design
from sds.wire.v1 import design_pb2, formation_pb2, formation_pb2_grpc

MAX_EXPLAINED_UNITS = 400
"""Explaining is slow enough that an unbounded request could hold up the games being served."""


class _Formations(formation_pb2_grpc.FormationServiceServicer):
    def Classify(  # noqa: N802
        self, request: formation_pb2.ClassifyRequest, context: grpc.ServicerContext
    ) -> formation_pb2.ClassifyResponse:
        faction = faction_code(request.faction) if request.faction else None
        lookup = Lookup([shipped_names()], map(_custom, request.designs))
        listing = listing_of(_source(request), lookup)
        if request.explain and len(listing.entries) > MAX_EXPLAINED_UNITS:
            raise SdsError(f"explain takes at most {MAX_EXPLAINED_UNITS} units. Split the roster.")
        forces = group(resolve(listing.entries, lookup), request.any_size)
        results = classify_forces(forces, faction, request.any_size, request.explain)
        return formation_pb2.ClassifyResponse(
            forces=[formation_pb2.ClassifiedForce(**asdict(result)) for result in results],
            unused=str(listing.notes),
        )


def register(server: grpc.Server) -> None:
    formation_pb2_grpc.add_FormationServiceServicer_to_server(_Formations(), server)


def _source(request: formation_pb2.ClassifyRequest) -> Document | list[str]:
    if bool(request.units) == bool(request.roster):
        raise SdsError("Give either units or roster.")
    return Document("roster", request.roster) if request.roster else list(request.units)


def _custom(message: design_pb2.DesignFacts) -> ListedDesign:
    facts = decode_design(message)
    if not facts.name or not facts.unit_type:
        raise SdsError('designs: each needs a name and a unit_type, such as "Mek".')
    if facts.is_ground_mek and facts.weight_class is None:
        raise SdsError("designs: a Mek needs a weight_class.")
    return ListedDesign(facts, facts.name, "", "", tons=0, year=0, tech_base="", bv=0, canon=False)
