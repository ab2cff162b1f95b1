"""Small sources compiled against the real MegaMek, in which `gone` is a method that nobody has."""

from dataclasses import replace

import pytest

from sds.errors import SdsError
from sds.megamek.building import build
from sds.megamek.building.compiler import running_compiler
from sds.megamek.building.fitting import fit
from sds.megamek.installation.install import VERIFIED_VERSION, Installation
from sds.megamek.installation.java import find_java

HEADER = """package sds.bridge.trial;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Mech;
import megamek.common.Player;
import megamek.common.Vanished;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
"""
HELPER = "static int helper(Entity unit) { return unit.gone(); }"
GUARDED = "public int {0}(Entity unit) {{ return Feature.{0}.or(0, () -> helper(unit)); }}"


@pytest.fixture(scope="module")
def fitted(megamek):
    """Fits a public class with this body, and returns the fit and the text that it came to."""
    java = find_java(megamek)
    classpath = build.bridge_dependencies(megamek, java)
    features = {p: text for p, text in build.bridge_sources(megamek).items() if "/feature/" in p}
    with running_compiler(java) as compiler:

        def run(body, renames=(), heading="public class Trial"):
            last = {}

            def compile_(texts):
                last.update(texts)
                return compiler.compile(texts, classpath, None, {})

            path = "sds/bridge/trial/Trial.java"
            sources = {**features, path: f"{HEADER}{heading} {{\n{body}\n}}"}
            return fit(sources, dict(renames), compile_), last[path]

        yield run


@pytest.mark.parametrize(
    ("statement", "lost"),
    [
        ("unit.gone();", "CORE"),
        ("Feature.JAMS.run(() -> unit.gone());", "JAMS"),
        ("Feature.JAMS.run(unit::gone);", "JAMS"),
        ("Feature.JAMS.run(() -> unit.getShortName(1, 2));", "JAMS"),
        ("Feature.JAMS.run(() -> Feature.CLUBS.run(() -> unit.gone()));", "CLUBS"),
        ("Feature.JAMS.or(false, () -> (Object) unit instanceof Vanished);", "JAMS"),
        ("int changedType = Feature.JAMS.or(0, () -> unit.getShortName());", "JAMS"),
        ("Math.abs(Feature.JAMS.or(0, () -> unit.getShortName()));", "JAMS"),
    ],
)
def test_a_fault_costs_the_feature_that_guards_it(fitted, statement, lost):
    found, _ = fitted(f"public void play(Entity unit) {{ {statement} }}")
    assert list(found.lost) == [lost]


@pytest.mark.parametrize(
    ("callers", "lost"),
    [
        (GUARDED.format("JAMS"), ["JAMS"]),
        (GUARDED.format("JAMS") + GUARDED.format("CLUBS"), ["CLUBS", "JAMS"]),
        (GUARDED.format("JAMS") + "public void play() { helper(null); }", ["CORE"]),
        ("@PartOf(Feature.ARENA) public void judge() { helper(null); }", ["ARENA"]),
        (GUARDED.format("JAMS").replace("helper(unit)", "unit.gone(x -> helper(unit))"), ["JAMS"]),
    ],
)
def test_a_fault_in_a_helper_costs_the_features_that_reach_it(fitted, callers, lost):
    assert list(fitted(HELPER + callers)[0].lost) == lost


@pytest.mark.parametrize(
    "body",
    [
        "public int play(Entity unit) { return Feature.JAMS.or(unit.gone(), () -> 1); }",
        "int n = new Game().gone(); public int play() { return Feature.JAMS.or(0, () -> n); }",
    ],
)
def test_a_guard_shields_neither_its_fallback_nor_a_field(fitted, body):
    assert not fitted(body)[0].plays


def test_a_fault_in_a_lambda_leaves_the_rest_of_its_class_sound(fitted):
    helper = "static int helper(Entity u) { Runnable r = () -> u.gone(); return 1; }"
    found, text = fitted(helper + GUARDED.format("JAMS"))
    assert list(found.lost) == ["JAMS"]
    assert "gone" not in text


def test_code_that_the_core_calls_is_core_however_it_is_marked(fitted):
    body = "@PartOf(Feature.ARENA) public void judge(Entity unit) { unit.gone(); }"
    assert not fitted(body + "public void play() { judge(null); }")[0].plays


def test_a_marked_override_that_does_not_compile_is_left_out(fitted):
    body = "@PartOf(Feature.JAMS) @Override public int getRoundCount() { return gone(); }"
    found, text = fitted(body, heading="public class Trial extends Game")
    assert found.lost == {"JAMS": "Game.gone"}
    assert "getRoundCount" not in text


def test_a_loss_is_told_in_words_with_the_nearest_signatures(fitted):
    found, _ = fitted("public void play(Mech mek) { Feature.JAMS.run(() -> mek.canUnjamRac(1)); }")
    assert found.losses == [
        "This MegaMek lacks Mech.canUnjamRac. SDS does not clear jammed weapons or turrets."
    ]
    assert any(gap.nearest[:1] == ["Entity.canUnjamRAC(): boolean"] for gap in found.gaps)


def test_a_member_is_renamed_only_in_its_own_class_and_subclasses(fitted):
    body = """public void play(Mech mek, Player player, java.io.File file) {{
      mek.{0}().length(); file.getPath(); java.util.function.Supplier<String> s = mek::{0};
      int arm = Mech.{1};
      Feature.JAMS.run(() -> player.getPath());
    }}"""
    renames = {"Entity.getPath": "getModel", "Mech.ARM": "LOC_LARM", "Game.getPath": "getName"}
    found, text = fitted(body.format("getPath", "ARM"), renames)
    assert found.lost == {"JAMS": "Player.getPath"}
    assert body.format("getModel", "LOC_LARM").partition("Feature")[0] in text


def test_a_member_that_still_compiles_keeps_its_name(fitted):
    body = "public void play(Entity unit) { unit.getModel(); }"
    assert body in fitted(body, {"Entity.getModel": "getChassis"})[1]


def test_renames_that_undo_each_other_come_to_an_end(fitted):
    renames = {"Entity.getModel": "getChassis", "Entity.getChassis": "getModel"}
    assert not fitted("public void play(Entity unit) { unit.getModel(1); }", renames)[0].plays


def test_only_a_fault_in_the_core_refuses_play(fitted, tmp_path):
    newer = Installation(tmp_path, tmp_path, "0.51.0", "v50", 21)
    build.require_core(newer, fitted(HELPER + GUARDED.format("JAMS"))[0])
    with pytest.raises(SdsError, match=r"0\.51\.0, which lacks Entity\.gone.*doctor --report"):
        build.require_core(newer, fitted("public void play(Entity unit) { unit.gone(); }")[0])


def test_no_fault_is_let_pass_on_the_verified_version(megamek, monkeypatch):
    source = "class Trial { void call() { gone(); } }"
    monkeypatch.setattr(build, "bridge_sources", lambda _: {"Trial.java": source})
    with pytest.raises(SdsError, match=r"Trial\.java:1: The method gone\(\) is undefined"):
        build.compile_bridge(replace(megamek, version=VERIFIED_VERSION), find_java(megamek))
