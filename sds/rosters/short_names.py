"""Reads a name from which words are left out, as in "Warrior H-7" or "Elemental BA, Laser"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sds.formations.designs import DesignList, ListedDesign
from sds.rosters.kinds import is_kind, is_of_kind
from sds.rosters.spelling import aliases, key_of

_DESCRIPTIONS = frozenset(
    """light medium heavy superheavy assault attack strike combat scout recon reconnaissance fire
    support fast stealth armored urban infantry artillery missile air defense patrol surveillance
    command tracked wheeled hover vtol wige ur tank mbt vehicle transport carrier apc ifv afv car
    platform platoon craft gun gunship helicopter destroyer fighting fighter battle armor
    adaptive powered suit exoskeleton pa l protomech""".split()  # noqa: SIM905
)
"""Words of a chassis that say what it is. The rest, such as "II", tell it from another."""
_SYNONYMS = {
    "ba": "battle armor",
    "battlearmor": "battle armor",
    "armour": "armor",
    "armoured": "armored",
    "hovertank": "hover tank",
    "hovercraft": "hover craft",
    "protomek": "protomech",
    "std": "standard",
    "lasers": "laser",
    "inner sphere": "is",
    "machine gun": "mg",
}
_SYNONYM = re.compile(rf"\b(?:{'|'.join(_SYNONYMS)})\b")
_BETWEEN_WORDS = re.compile(r"[\s()\[\],;]+")
_SLASH_IN_A_WEAPON = re.compile(r"(?<=[a-z])/")
_SQUAD = re.compile(r" (?:sqd ?|squad (?:of )?)(\d)\b")
_CODE = re.compile(r"\S*(?:\d|[A-Z]-[A-Z])")
_DETAIL = re.compile(r"#\d|\d/\d")
"""Skills and the numbers of copies, which a list has on line after line, are in no short name."""
_USUAL_SQUADS = {"Clan": "5", "IS": "4"}
_SHORTEST_NICKNAME = 4
_LONGEST_NAME = 100


@dataclass(frozen=True)
class ShortReading:
    """The designs that a short name fits best.

    It `is_loose` if it leaves out a word that names the chassis, as "Shadow" does, or gives
    only the chassis of an unofficial design.
    """

    designs: Sequence[ListedDesign] = ()
    has_model: bool = False
    is_loose: bool = False

    @property
    def design(self) -> ListedDesign | None:
        """The name's one standard reading, if it has one."""
        return self.designs[0] if len(self.designs) == 1 and not self.is_loose else None


@dataclass(frozen=True)
class _Fit:
    design: ListedDesign
    has_model: bool
    is_loose: bool
    is_personal: bool = False
    """Whether the name leaves out a remark in brackets, which marks one pilot's own variant."""

    @property
    def doubts(self) -> tuple[bool, ...]:
        return self.is_loose, not self.design.canon, self.has_model, self.is_personal


@dataclass(frozen=True)
class _Chassis:
    """One name of a chassis. Its designs are parsed only if a name begins as this one does."""

    words: list[str]
    names: list[str]
    listed: DesignList

    @cached_property
    def designs(self) -> list[ListedDesign]:
        return [self.listed[name] for name in self.names]

    @cached_property
    def models(self) -> dict[str, list[tuple[ListedDesign, bool]]]:
        """The designs by each of `_models`' ways of saying them."""
        models: dict[str, list[tuple[ListedDesign, bool]]] = {}
        for design in self.designs:
            for way, is_personal in _models(design.model).items():
                if way:
                    models.setdefault(way, []).append((design, is_personal))
        return models


class ShortNames:
    """A list of designs, by the first word of each chassis."""

    def __init__(self, designs: DesignList, former_names: Mapping[str, str]) -> None:
        self._designs, self._former_names = designs, former_names
        models: dict[str, list[str]] = {}
        for name, chassis, _ in designs.name_parts:
            models.setdefault(chassis, []).append(name)
        self._chassis: dict[str, list[_Chassis]] = {}
        for chassis, names in models.items():
            # Only a Mek has a second name in brackets. A Maxim (I) is not a Maxim.
            has_two_names = "(" in chassis and designs[names[0]].facts.unit_type == "Mek"
            for alias in aliases(chassis) if has_two_names else [chassis]:
                words = _spelt(alias).split() or [""]
                self._chassis.setdefault(words[0], []).append(_Chassis(words, names, designs))

    def read(self, name: str, kind: str = "") -> ShortReading:
        """Read a name, as that of a design of this kind if one is given."""
        if len(name) > _LONGEST_NAME or _DETAIL.search(name):
            return ShortReading()
        said = _spelt(name)
        size = squad[1] if (squad := _SQUAD.search(said)) else ""
        first, _, rest = (said := _SQUAD.sub("", said)).strip().partition(" ")
        fits = list(self._fits(said))
        if not fits and rest and any(map(str.isdecimal, first)):  # the model comes first
            fits = list(self._fits(f" {rest} {first}"))
        fits = [fit for fit in fits if is_of_kind(fit.design, kind)]
        if _DESCRIPTIONS.issuperset(said.split()):  # as "Recon" and "Heavy Tank" are
            fits = [fit for fit in fits if fit.has_model]
        if size:
            fits = [fit for fit in fits if _squad_of(fit.design) == size]
        if not fits:
            return ShortReading()
        best = min(fits, key=lambda fit: fit.doubts)
        names = {fit.design.name for fit in fits if fit.doubts == best.doubts}
        designs = [self._designs[name] for name in sorted(names)]
        if not best.has_model:
            designs = _standard_models(designs)
        return ShortReading(self._usual_squads(designs), best.has_model, best.is_loose)

    def _fits(self, said: str) -> Iterator[_Fit]:
        first = said[1:].partition(" ")[0]
        starts = (first[:length] for length in range(1, len(first) + 1))  # words may run together
        for chassis in (each for start in starts for each in self._chassis.get(start, ())):
            for rest, is_loose in _after_chassis(said, chassis.words, chassis.designs[0]):
                if not rest:
                    yield from (_Fit(d, False, is_loose or not d.canon) for d in chassis.designs)
                for design, is_personal in chassis.models.get(rest, ()):
                    yield _Fit(design, True, is_loose, is_personal)

    def _usual_squads(self, designs: list[ListedDesign]) -> list[ListedDesign]:
        """Of one suit's squads, keep the one that MegaMek had before it named their sizes."""
        squads: dict[str, list[ListedDesign]] = {}
        for design in designs:
            squads.setdefault(design.name.partition("(Sqd")[0].strip(), []).append(design)
        return [
            design
            for suit, sizes in squads.items()
            for design in [d for d in sizes if d.name == self._former_names.get(suit)]
            or [d for d in sizes if _squad_of(d) == _USUAL_SQUADS.get(d.tech_base)]
            or sizes
        ]


def _spelt(name: str) -> str:
    """A name's words in one spelling, each after a space."""
    words = filter(None, map(key_of, _BETWEEN_WORDS.split(name)))
    text = _SLASH_IN_A_WEAPON.sub("", "".join(f" {word}" for word in words))
    return _SYNONYM.sub(lambda found: _SYNONYMS[found[0]], text)


def _after_chassis(said: str, words: list[str], design: ListedDesign) -> set[tuple[str, bool]]:
    """What may be left of a name after this chassis, and whether that reading is loose.

    The name may add a word for the design's kind, as "Hetzer Tank" does.
    """
    rests = {(said.removeprefix(f" {words[0]}"), False)}
    is_squad = design.facts.unit_type == "BattleArmor"
    if is_squad:
        rests |= {(rest.removeprefix("s"), False) for rest, _ in rests}
    for word in words[1:]:
        rests = {
            (rest.lstrip().removeprefix(word), is_loose)
            for rest, is_loose in rests
            if rest.lstrip().startswith(word)
        } | {(rest, is_loose or word not in _DESCRIPTIONS) for rest, is_loose in rests}
    for rest, is_loose in list(rests):
        word = rest[1:].partition(" ")[0]
        names_its_kind = is_kind(word) and is_of_kind(design, word)
        if names_its_kind or (is_squad and word in ("squad", "point")):
            rests.add((rest.removeprefix(f" {word}"), is_loose))
    return {(rest, loose) for rest, loose in rests if rest[:1] in ("", " ")}


def _models(model: str) -> dict[str, bool]:
    """The ways of saying a model, and whether each leaves out a remark in brackets.

    Of "C-ANG-OD Luminos", the code or the nickname is enough.
    """
    whole = _SQUAD.sub("", _spelt(model))
    ways = {whole: False, whole.replace(" standard", ""): False}
    code, _, nickname = model.partition(" ")
    if _CODE.match(code) and len(key_of(nickname)) >= _SHORTEST_NICKNAME:
        ways |= {_spelt(code): nickname.startswith("("), _SQUAD.sub("", _spelt(nickname)): False}
    return ways


def _squad_of(design: ListedDesign) -> str:
    return design.model.partition("(Sqd")[2].rstrip(")")


def _standard_models(designs: list[ListedDesign]) -> list[ListedDesign]:
    """Each chassis's standard model, or all its models if it has none."""
    standard = [d for d in designs if _SQUAD.sub("", _spelt(d.model)) in ("", " standard")]
    settled = {design.chassis for design in standard}
    return standard + [design for design in designs if design.chassis not in settled]
