"""Writes a set of declarations as Java classes that do nothing."""

import re
from collections import defaultdict
from collections.abc import Iterable

from sds.megamek.building.compiler import Sources
from tools.declarations.table import Entry, simple_name

_JDK = ("io", "net", "util", "util.concurrent", "util.concurrent.atomic", "util.function")
_TYPE = re.compile(r"(?<![\w.])[A-Z]\w*")
_STRING = re.compile(r'"(?:\\.|[^"\\])*"')
_SEALING = re.compile(r"\b(?:non-)?sealed | permits .*")


def java_sources(entries: Iterable[Entry]) -> Sources:
    """Return a source for each top-level class, with those that are only mentioned."""
    classes = _Classes(entries)
    return {
        f"{name.replace('.', '/')}.java": classes.source(name)
        for name in classes.entries
        if "$" not in name
    }


class _Classes:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self.entries[entry.owner].append(entry)
        everything = [entry for own in self.entries.values() for entry in own]
        self._text = "\n".join(entry.text for entry in everything if entry.declares)
        named = [*self.entries, *(entry.name for entry in everything if entry.kind == "uses")]
        for name in named:
            if name.startswith(("megamek.", "mekhq.")):
                binary = re.sub(r"(?<=\.)[A-Z].*", lambda tail: tail[0].replace(".", "$"), name)
                while binary:
                    self.entries.setdefault(binary, [])
                    binary = binary.rpartition("$")[0]
        self._by_simple_name: dict[str, list[str]] = defaultdict(list)
        for name in dict.fromkeys(name.replace("$", ".") for name in [*self.entries, *named]):
            self._by_simple_name[simple_name(name)].append(name)

    def source(self, name: str) -> str:
        body = self._class(name)
        types = sorted(set(_TYPE.findall(_STRING.sub("", body))))
        imports = [*(f"java.{package}.*" for package in _JDK), *self._imports(name, types)]
        heading = [f"package {name.rpartition('.')[0]};", *(f"import {i};" for i in imports)]
        return "\n".join([*heading, body, ""])

    def _imports(self, name: str, types: list[str]) -> Iterable[str]:
        """Where classes share a name, take one that this class `uses`, or else the nearest."""
        used = {
            entry.name.replace("$", ".")
            for owner, entries in self.entries.items()
            for entry in entries
            if entry.kind == "uses" and owner.partition("$")[0] == name
        }

        def nearness(other: str) -> tuple[bool, bool, int]:
            shared = set(name.split(".")) & set(other.split("."))
            return other in used, other in self.entries, len(shared)

        for simple in types:
            known = self._by_simple_name.get(simple, [])
            if known and not any(f"{other}.".startswith(f"{name}.") for other in known):
                yield max(known, key=nearness)

    def _class(self, name: str) -> str:
        entries, simple = self.entries[name], simple_name(name)
        headings = (entry.text for entry in entries if entry.kind == "class")
        heading = _SEALING.sub("", next(headings, "") or self._guessed_heading(name))
        kind = next(word for word in heading.split() if word in _KINDS)
        lines = [f"{heading} {{"]
        if kind == "enum":
            constants = dict.fromkeys(e.name for e in entries if e.kind == "constants")
            lines.append(", ".join(constants) + ";")
        members = {entry.text: entry for entry in entries if entry.kind == "member"}.values()
        lines += (_member(entry.text, kind) for entry in members)
        if kind == "class" and all(entry.name != simple for entry in members):
            lines.append(f"private {simple}(Void none) {{}}")  # or Java would supply a public one
        lines += (self._class(other) for other in self.entries if other.rpartition("$")[0] == name)
        return "\n".join([*lines, "}"])

    def _guessed_heading(self, name: str) -> str:
        """A class that is only mentioned has no members, and is what its mentions need."""
        simple = simple_name(name)
        arguments = re.search(rf"\b{simple}<((?:[^<>]|<[^<>]*>)*)>", self._text)
        count = re.sub("<.*?>", "", arguments[1]).count(",") + 1 if arguments else 0
        generic = simple + (f"<{', '.join(f'T{n}' for n in range(count))}>" if count else "")
        access = "public static" if "$" in name else "public"
        if re.search(rf"\bthrows .*\b{simple}\b", self._text):
            return f"{access} class {generic} extends Exception"
        supertypes = r"(?:\bimplements|\binterface .* extends) (?:[\w.]+(?:<.*?>)?, )*"
        if re.search(rf"{supertypes}(?:\w+\.)*{simple}\b", self._text):
            return f"{access} interface {generic}"
        return f"{access} class {generic}"


_KINDS = ("class", "interface", "enum", "record")


def _member(text: str, kind: str) -> str:
    """A method throws, and a field whose value is not given is no constant."""
    before, bracket, rest = text.partition("(")
    words = before.split()
    if "=" in before:
        return f"{text};"
    if not bracket:
        needs_value = kind == "interface" or "final" in words
        type_ = " ".join(word for word in words[:-1] if word not in _FIELD_MODIFIERS)
        return f"{text} = ({type_}) (Object) null;" if needs_value else f"{text};"
    types, _, throws = rest.rpartition(")")
    named = ", ".join(f"{each} p{n}" for n, each in enumerate(_split(types)))
    has_body = {"default", "static", "private"} & set(words) or (
        kind != "interface" and not {"abstract", "native"} & set(words)
    )
    return f"{before}({named}){throws}" + (" { throw null; }" if has_body else ";")


_FIELD_MODIFIERS = ("public", "protected", "private", "static", "final", "transient", "volatile")


def _split(types: str) -> list[str]:
    """Split a list of types at the commas that are outside angle brackets."""
    found: list[str] = []
    for piece in filter(str.strip, types.split(",")):
        if found and found[-1].count("<") > found[-1].count(">"):
            found[-1] += f",{piece}"
        else:
            found.append(piece.strip())
    return found
