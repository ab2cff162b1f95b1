"""The catalogue of formations, their order, classification and cohesion."""

from sds.formations.classification import Classification, classify, holds
from sds.formations.criteria import Formation
from sds.formations.facts import DesignFacts
from sds.formations.tactic import Tactic

__all__ = ["Classification", "DesignFacts", "Formation", "Tactic", "classify", "holds"]
