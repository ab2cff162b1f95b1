"""What a player does in MegaMek's window, step by step."""

from sds.wire.recording import read_recording
from sds.wire.v1 import bot_pb2
from tests.window.desk import Thing

SWEEP = ["Phoenix Hawk|PXH-1", "Wolverine|WVR-6R", "Jenner|JR7-D", "Griffin|GRF-1N"]
WAITING_FOR_ME = r"(Report|Scenario) Unfinished players \[Host\]"
NEVER = 30
"""A round of arrival. The host's one unit never comes, but each report waits for the host."""


def open_megamek(desk, *arguments, **variables):
    desk.start(*arguments, **variables)
    desk.click("^No$", window="Welcome")


def enlarge(desk):
    desk.find("^File$", window=" - MegaMek")
    desk.xdotool("search", "--name", " - MegaMek$", "windowmove", 0, 0, "windowsize", 1390, 860)


def host_a_game(desk):
    desk.click("(?i)start a new game")
    desk.fill("Your Name", "Host")
    desk.click("Okay")
    desk.find("Add Bot")
    enlarge(desk)


def add_bot(desk, choice, objectives=None):
    desk.click("Add Bot")
    chooser = desk.find("SDS, level 5", "choice")
    desk.menu(chooser, choice)
    if objectives:
        desk.fill("Objectives:", objectives)
        desk.find("SDS reads this as", "text")
    desk.photograph(f"add-{choice.strip('^$')}")
    desk.click("Okay", window="Configure")
    if choice == "^Princess$":
        desk.click("Cancel", window="Read The Bot")


def give(desk, player, force, designs, arrival=0):
    units = "".join(
        '<entity chassis="{}" model="{}" deployment="{}">'.format(*design.split("|"), arrival)
        + f'<pilot name="Pilot" gunnery="4" piloting="5"/><Force force="{force}|1||"/></entity>'
        for design in designs
    )
    file = desk.folder / f"{player}.mul"
    file.write_text(f'<unit version="0.49.13">{units}</unit>')
    desk.click(f"{player} Team.*BV", "row")
    desk.click("Load Unit List")
    desk.fill("(?i)file name", f"{desk.spell(file)}\n")
    desk.find(rf"\| {player} Team", "row")


def say(desk, line):
    desk.click_on(max(desk.all("^$", "text"), key=lambda field: field.y))
    desk.xdotool("type", line)
    desk.xdotool("key", "Return")


def set_up_one_of_each(desk, objectives=None):
    host_a_game(desk)
    add_bot(desk, "level 4", objectives)
    give(desk, "SDS", "Alpha", SWEEP)
    say(desk, "SDS: status")
    desk.find("Alpha: Sweep formation", "text")
    add_bot(desk, "^Princess$")
    give(desk, "Princess", "Bravo", ["Atlas|AS7-D"])
    give(desk, "Host", "Reserve", ["Wasp|WSP-1A"], NEVER)


def right_click_the_map(desk, *path):
    """Choose from the menu of whichever hex is near the middle of the window."""
    desk.menu(Thing("", "", "", 760, 480), *path, button=3)


def play_until(desk, met):
    """Press Done at each report until something has happened."""

    def reached_or_asked():
        return "reached" if met() else desk.all(WAITING_FOR_ME, "label")

    while desk.until(reached_or_asked, "the game to get on", pause=0.5) != "reached":
        if done := desk.all("^Done$", "button"):
            desk.click_on(done[0])


def recorded(desk, player):
    """The turns of each of a seat's games."""
    files = sorted((desk.data / "recordings").glob(f"*-{player}*"))
    games = [read_recording(file).activations() for file in files if file.stat().st_size]
    return [[turn for turn in game if turn.request.actors] for game in games]


def orders_given(desk, player):
    (file,) = (desk.data / "recordings").glob(f"*-{player}.*")
    return [each for each in read_recording(file).events() if isinstance(each, bot_pb2.Instruction)]


def has_moved(desk, player, game=0):
    games = recorded(desk, player)[game : game + 1]
    return any(turn.request.phase == bot_pb2.PHASE_MOVEMENT for g in games for turn in g)


def formations(turn):
    return [(force.name, force.formation) for force in turn.response.forces]


def leave_the_game(desk):
    desk.xdotool("search", "--name", " - MegaMek$", "windowactivate", "--sync")
    desk.xdotool("key", "alt+F4")
    desk.click("^No$", window="Save First")
