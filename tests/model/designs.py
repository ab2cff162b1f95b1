"""Real designs, as the bridge describes them, chosen so that each rule has one that needs it.

`python -m tests.model.designs` reads them again from MegaMek.
"""

from functools import cache
from pathlib import Path

from sds.megamek.data.stock import read_stock
from sds.megamek.installation.install import find_installation
from sds.wire.recording import read_recording, write_recording
from sds.wire.units import decode_unit
from sds.wire.v1 import battle_pb2, bot_pb2

FILE = Path(__file__).with_name("designs.sdsrec")
NAMES = {
    "Hunchback": "Hunchback HBK-4G",  # plain, 50 tons, 4/6
    "Atlas": "Atlas AS7-K",  # an XL engine, CASE, a Gauss rifle and an anti-missile system
    "Hatchetman": "Hatchetman HCT-3F",  # a hatchet, and jump jets
    "Griffin": "Griffin GRF-1N",  # jump jets in the torso
    "Scorpion": "Scorpion SCP-1N",  # a quad
    "Shadow Hawk": "Shadow Hawk SHD-5M",  # a Streak launcher and an Ultra autocannon
    "Wolverine": "Wolverine WVR-9W",  # CASE II
    "Catapult": "Catapult CPLT-C2",  # Artemis, and LB-X autocannons
    "Raven": "Raven RVN-4L",  # stealth armour and ECM
    "Vindicator": "Vindicator VND-6L",  # a plasma rifle, and triple-strength myomer
    "Centurion": "Centurion CN9-D5",  # a rotary autocannon and a targeting computer
    "Flea": "Flea FLE-19",  # rocket launchers
    "Eyrie": "Eyrie (Standard)",  # talons, a partial wing and laser heat sinks
    "Agrotera": "Agrotera AGT-1A",  # enhanced actuators
    "Rokurokubi": "Rokurokubi RK-4K",  # hardened armour
    "Mantis": "Mantis MTS-T2",  # reflective armour, and claws
    "Warwolf": "Warwolf (Prime)",  # reactive armour
    "Mad Cat": "Mad Cat Mk IV (Savage Wolf) A",  # ferro-lamellor armour
    "Panther": "Panther PNT-12KC",  # ballistic-reinforced armour
    "Vedette": "Vedette Medium Tank (Standard)",  # tracked, and burns fuel
    "Manticore": "Manticore Heavy Tank (Standard)",  # tracked, with a fusion engine
    "Alacorn": "Alacorn Heavy Tank Mk VI",  # Gauss rifles
    "Hetzer": "Hetzer Wheeled Assault Gun (Standard)",  # wheeled, with no turret
    "Pegasus": "Pegasus Scout Hover Tank (Standard)",  # hover
    "Warrior": "Warrior Attack Helicopter H-7",  # a VTOL
    "Rifles": "Foot Platoon (Rifle)",
    "Jumpers": "Jump Platoon (LRM)",
    "Elementals": "Elemental Battle Armor [Laser](Sqd5)",
    "Mechanized": "Mechanized Tracked Platoon (Rifle)",
    "Gunners": "Field Gunners (LBX20)",  # two field guns of 14 tons
    "Thumper": "Field Artillery (Thumper)",
    "Roc": "Roc (Standard)",  # a ProtoMek that jumps, with only a main gun
    "Gorgon": "Gorgon 2",  # one with weapons in its torso too
    "Pandion": "Pandion Combat WiGE (Standard)",
    "Turret": "Medium Laser Turret (Dual)",
    "Maxim": "Maxim Heavy Hover Transport (Standard)",  # room for three tons of troops
    "Falcon": "Strike Falcon Attack VTOL (Standard)",  # a support vehicle, with room for six
    "Spotter": "Raven RVN-3L",  # TAG, Narc and ECM
    "Kintaro": "Kintaro KTO-19",  # Narc, and missiles that home on it
    "Booster": "Wolverine WVR-7D",  # MASC
    "Master": "Atlas AS7-CM",  # C3
    "Slave": "Atlas AS7-C",
}


@cache
def designs():
    """Each design, undamaged and with a 4/5 crew, by its short name."""
    (activation,) = read_recording(FILE).activations()
    units = (decode_unit(unit, (1, 1)) for unit in activation.request.battle.units)
    return dict(zip(NAMES, units, strict=True))


def main():
    stock = read_stock(find_installation(None), NAMES.values(), [])
    units = [battle_pb2.Unit.FromString(stock.designs[name]) for name in NAMES.values()]
    request = bot_pb2.ActivateRequest(battle=battle_pb2.Battle(units=units))
    write_recording(FILE, [bot_pb2.Activation(request=request)])


if __name__ == "__main__":
    main()
