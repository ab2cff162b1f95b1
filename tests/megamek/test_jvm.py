import subprocess
import sys

import psutil
import pytest
from py4j.java_gateway import GatewayParameters, JavaGateway
from py4j.protocol import Py4JError

from sds.errors import SdsError
from sds.megamek.running.jvm import SHORT_LIVED, launch


def listing(folder):
    return {file: file.stat().st_mtime_ns for file in folder.rglob("*")}


def test_a_jvm_is_private_and_leaves_nothing(megamek):
    before = listing(megamek.home)
    with launch(megamek, flags=SHORT_LIVED) as jvm:
        assert jvm.bridge.runtime.UnitCatalogue.size() > 1000
        process = psutil.Process(jvm.process.pid)
        listening = [s.laddr for s in process.net_connections() if s.status == psutil.CONN_LISTEN]
        assert [address.ip.removeprefix("::ffff:") for address in listening] == ["127.0.0.1"]
        token = jvm.gateway.gateway_parameters.auth_token
        assert token not in str([process.cmdline(), process.environ(), jvm.log.read_text()])
        tokenless = JavaGateway(gateway_parameters=GatewayParameters(port=listening[0].port))
        with pytest.raises(Py4JError):
            tokenless.jvm.System.nanoTime()
        tokenless.close()
    assert not process.is_running()
    assert not jvm.directory.exists()
    assert listing(megamek.home) == before


def test_a_jvm_does_not_outlive_a_parent_that_is_killed(megamek):
    script = (
        "from sds.megamek.running.jvm import launch\n"
        "with launch() as jvm: print(jvm.process.pid, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        java = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    _, alive = psutil.wait_procs([java], timeout=10)
    assert not alive or java.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("flags", "act", "message"),
    [
        (["-Xno-such-flag"], None, "Java did not start"),
        ([], lambda jvm: jvm.gateway.jvm.Integer.parseInt("x"), "NumberFormatException"),
        ([], lambda jvm: jvm.gateway.jvm.System.exit(3), "Java ended unexpectedly"),
    ],
)
def test_a_fault_in_java_names_the_version_and_the_log(megamek, tmp_path, flags, act, message):
    with (
        pytest.raises(SdsError, match=f"{message}.*MegaMek {megamek.version}.*java.log"),
        launch(megamek, flags=flags, log=tmp_path / "java.log") as jvm,
    ):
        act(jvm)
