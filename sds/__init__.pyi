from sds._api import classify as classify
from sds._api import classify_file as classify_file
from sds.errors import SdsError as SdsError
from sds.formations.explanation import CriterionResult as CriterionResult
from sds.formations.explanation import Explanation as Explanation
from sds.formations.explanation import NearMiss as NearMiss
from sds.formations.tactic import Tactic as Tactic
from sds.rosters.classified import ClassifiedForce as ClassifiedForce

__version__: str
