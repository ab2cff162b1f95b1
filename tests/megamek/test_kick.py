"""A kick is heard even when the connection ends in the same instant."""

import threading
from unittest.mock import Mock

import pytest

from sds.megamek.play import guest as guest_module
from sds.megamek.play.guest import Guest
from sds.megamek.play.plan import Plan
from sds.megamek.play.summary import Summary


@pytest.mark.parametrize(("player", "kicked"), [(3, True), (4, False)])
def test_a_kick_that_arrives_with_the_end_of_the_connection(monkeypatch, player, kicked):
    link = Mock()
    link.view.return_value.me.id = 3
    link.view.return_value.me.name = "SDS"
    link.view.return_value.players = [link.view.return_value.me]
    link.view.return_value.options, link.view.return_value.conditions = {}, ()
    kick = f"***Server: Host attempts to kick player #{player} (SDS)..."
    last_events = [{"kind": "chat", "text": kick}, {"kind": "left", "text": ""}]
    link.events.side_effect = [last_events, []]
    monkeypatch.setattr(guest_module, "await_host", lambda *_: link)
    plan = Plan("127.0.0.1", 1, "SDS", "127.0.0.1:2")
    guest = Guest(Mock(), plan, Mock(), Summary(), threading.Event())
    guest.play()
    assert guest.kicked == kicked
