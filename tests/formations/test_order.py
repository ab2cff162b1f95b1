from sds.formations.catalogue import CATALOGUE
from sds.formations.corpus import shipped_corpus
from sds.formations.derivation import drawn_batch, standings
from sds.formations.order import ORDER, Offered, offers

SPECIFIED = [
    ("Order", "Command", 0, None),
    ("Artillery Fire", "Fire", 2, "bombard"),
    ("Light Recon", "Recon", 4, "harass"),
    ("Horde", "Striker/Cavalry", 4, "harass"),
    ("Fast Assault", "Assault", 11, "engage"),
    ("Sweep", "Pursuit", 4, "flank"),
    ("Light Striker/Cavalry", "Striker/Cavalry", 8, "flank"),
    ("Light Fire", "Fire", 2, "engage"),
    ("Probe", "Pursuit", 7, "flank"),
    ("Pursuit", "Pursuit", 4, "flank"),
    ("Recon", "Recon", 6, "flank"),
    ("Hammer", "Striker/Cavalry", 4, None),
    ("Light Battle", "Battle", 4, "harass"),
    ("Heavy Striker/Cavalry", "Striker/Cavalry", 10, "flank"),
    ("Rifle", "Battle", 9, None),
    ("Striker/Cavalry", "Striker/Cavalry", 6, "flank"),
    ("Anti-Air", "Fire", 5, None),
    ("Heavy Recon", "Recon", 9, "flank"),
    ("Assault", "Assault", 11, "engage"),
    ("Hunter", "Assault", 2, "entrench"),
    ("Direct Fire", "Fire", 6, "engage"),
    ("Fire", "Fire", 3, "engage"),
    ("Fire Support", "Fire", 3, "bombard"),
    ("Medium Battle", "Battle", 2, "engage"),
    ("Anvil", "Assault", 6, None),
    ("Ranger", "Striker/Cavalry", 0, "flank"),
    ("Heavy Battle", "Battle", 2, "engage"),
    ("Battle", "Battle", 5, None),
    ("Berserker/Close", "Battle", 5, "advance"),
    ("Urban", "Urban", 4, "entrench"),
    ("Security", "Security", 5, "entrench"),
    ("Command", "Command", 3, "engage"),
    ("Support", "Support", 0, "engage"),
]


def test_the_order_is_the_specified_constant():
    assert [
        (p.formation.name, p.formation.family, p.formation.units, getattr(p, "opening", None))
        for p in ORDER
    ] == SPECIFIED
    assert len(CATALOGUE) == 33
    assert len(offers()) == 27


def test_the_offered_claims_are_what_classification_gives_and_sum_to_the_draw():
    lances = drawn_batch(shipped_corpus())
    claims = [s.claims for s in standings(lances) if isinstance(s.place, Offered)]
    taken = lances.classify(offers()).tolist()
    assert claims == [taken.count(number) for number in range(27)]
    assert sum(claims) == 20_000


def test_the_greedy_order_gives_each_place_to_the_scarcest():
    lances = drawn_batch(shipped_corpus())
    admits = {p: set(lances.satisfies(p.formation).nonzero()[0].tolist()) for p in ORDER}
    taken = set()
    for standing in standings(lances, greedy=True):
        assert standing.claims == min(len(each - taken) for each in admits.values())
        admitted = admits.pop(standing.place)
        assert (standing.satisfies, standing.claims) == (len(admitted), len(admitted - taken))
        if isinstance(standing.place, Offered):
            taken |= admitted
    assert not admits
