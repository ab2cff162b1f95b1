"""What the checker needs to read a report: units by id, and the truth of the moment."""

import re
from collections import Counter

from sds.battle.state import Phase
from sds.model import events

ID = r"⟨(\d+)⟩"
IDS = r"((?:⟨\d+⟩(?:, | and | or )?)+?)"
PHASES = [*Phase]


def ids(coded):
    return [int(number) for number in re.findall(ID, coded)]


class Reader:
    def __init__(self, page, truth, side):
        self.page, self.truth, self.side = page, truth, side
        self.faults, self.checked = [], 0
        self.step, self.any_round = {"round": 0}, False
        self._ids = {unit["name"]: number for number, unit in page["units"].items()}
        names = sorted(self._ids, key=len, reverse=True)
        self._names = re.compile("|".join(map(re.escape, names)))
        self._poses, self._conditions, self._read = {}, {}, 0

    def expect(self, holds, statement):
        self.checked += 1
        if not holds:
            self.faults.append(f"round {self.step['round']}, {self.step.get('text')}: {statement}")

    def check(self, sentence, checks):
        """The first pattern that is the whole sentence gives its groups to its check."""
        for pattern, holds in checks.items():
            if found := re.fullmatch(pattern, sentence):
                return self.expect(holds(*found.groups()), sentence)
        return self.expect(False, f"no check reads {sentence!r}")

    def coded(self, text):
        """The text, with each unit's name changed to its id."""
        return self._names.sub(lambda name: f"⟨{self._ids[name[0]]}⟩", text)

    def about(self, unit, text):
        subject, _, rest = self.coded(text).partition(" ")
        self.expect(subject == f"⟨{unit}⟩", f"it is about unit {unit}")
        return rest

    @staticmethod
    def weapons(listed):
        names = re.split(r", (?![^(]*\))", listed)
        found = (re.fullmatch(r"(?:(\d+) x )?(.+)", each) for each in names)
        return Counter({each[2]: int(each[1] or 1) for each in found})

    def state(self):
        """The poses and the conditions as the page has them at this step."""
        steps = self.page["steps"]
        while not self._read or steps[self._read - 1] is not self.step:
            self._poses |= steps[self._read].get("poses", {})
            self._conditions |= steps[self._read].get("conditions", {})
            self._read += 1
        return self._poses, self._conditions

    def events(self, kind, unit):
        """What befell a unit in this step's round, and no later than its phase."""
        number, phase = self.step["round"], self.step.get("phase", "end")
        last = PHASES.index(Phase.REVIEW if phase == "end" else Phase(phase))
        return [
            event.what
            for event in self.truth.events
            if isinstance(event.what, kind) and event.what.unit == unit
            if (event.round == number and PHASES.index(event.phase) <= last)
            or (self.any_round and event.round < number)
        ]

    def hit(self, unit):
        return self.events(events.Hit, unit)

    def rammed(self, unit):
        """The target of a unit's charge or death from above in this round."""
        played = self.truth.orders.get((self.step["round"], Phase.MOVEMENT, unit), [])
        return next((order.ram for order, *_ in played if order.ram), None)

    def in_play(self, unit, number, phase):
        """Whether a unit was still in play as a phase began."""
        return not any(
            isinstance(event.what, events.Kill) and event.what.unit == unit
            for event in self.truth.events
            if (event.round, PHASES.index(event.phase)) < (number, PHASES.index(phase))
        )

    def is_enemy(self, unit):
        blue = self.truth.ends[self.truth.last_round][unit].owner == "Blue"
        return blue == bool(self.side)

    def opposed(self, one, other):
        return self.is_enemy(one) != self.is_enemy(other)
