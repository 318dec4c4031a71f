"""In each game, a fight with a caster, armor, a timed status, ammunition, loot and a rest, all by clicks."""

from tests.support import quantities


def begin(laptop, sample, encounter, *seen):
    laptop.launch().click(sample)
    gm = laptop.at_window()
    gm.use_real_dice()
    gm.card(gm.window.combat.cards, encounter, "Start")
    for label in seen:
        gm.combat(label, "Reveal")
    gm.counted()
    return gm


def act(gm, who, deed, target, successes=None):
    """Three inputs, and then what the player calls out."""
    gm.counted()
    (gm.party if gm.creature(who) in gm.session.characters else gm.combat)(who)
    gm.combat(target, "Attack")
    gm.tray(deed)
    assert gm.counted() == 3
    if successes is not None:
        gm.dice(str(successes))


def once(gm, action, *what):
    gm.counted()
    action(*what)
    assert gm.counted() == 1


def rest(gm):
    gm.press("Shift+F5")
    gm.counted()
    gm.click("Rest", gm.window.header)
    gm.press("Return")
    assert gm.counted() == 2


def statuses(gm, label):
    return [status.name for status in gm.creature(label).statuses]


def give_status(gm, who, status):
    gm.counted()
    gm.party(who, "Add a status")
    gm.menu(status)
    assert gm.counted() == 2 and status in statuses(gm, who)


def test_tides(laptop):
    gm = begin(laptop, "Tides sample", "ferry", "Bandit 1", "Bandit 2", "Marsh Archer")
    gm.party("Old Tamsin")
    gm.combat("Bandit 1", "Attack")
    gm.combat("Bandit 2", "Attack")
    gm.tray("Roll Firebolt")
    assert gm.counted() == 3 + 1  # One more for the second target.
    gm.dice("1")
    assert gm.counted() == 2 and not gm.outcome.waiting.hits
    act(gm, "Mirel", "Roll Longbow", "Marsh Archer", 3)
    # Mirel has rolled since, and the miss can still be pushed.
    once(gm, gm.tray, "Push the roll of Old Tamsin")
    gm.type("2")
    gm.press("Return")
    gm.dice("1")
    assert [gm.creature("Old Tamsin").level(one) for one in ("Stress", "Dazed")] == [1, 1]
    once(gm, gm.tray, "Deal all 3")
    assert [gm.creature(one).health for one in ("Bandit 1", "Bandit 2", "Marsh Archer")] == [2, 2, 0]
    assert (statuses(gm, "Bandit 2"), quantities(gm.creature("Mirel"))["Arrows"]) == (["Burning"], 17)

    act(gm, "Old Tamsin", "Roll Ward", "Zoë", 1)
    assert (gm.creature("Zoë").armor, gm.creature("Old Tamsin").level("Mana")) == (2, 4)
    act(gm, "Bandit 1", "Roll All 2 attack", "Mirel")
    gm.type("0")
    gm.press("Return")
    gm.dice("1")
    assert gm.outcome.waiting.rows[0].words.text() == "2 − 1 armor · from Bandit 1"
    once(gm, gm.press, "Ctrl+D")
    assert gm.creature("Mirel").health == 8
    give_status(gm, "Mirel", "Prone")
    once(gm, gm.party, "Zoë", "Use Salves")
    assert quantities(gm.creature("Zoë"))["Salves"] == 1
    once(gm, gm.press, "Ctrl+Z")
    assert quantities(gm.creature("Zoë"))["Salves"] == 2

    once(gm, gm.press, "F6")
    once(gm, gm.press, "F6")
    assert (gm.creature("Bandit 1").health, statuses(gm, "Zoë")) == (0, [])
    assert "Warded ends" in gm.notices
    once(gm, gm.combat, "Marsh Archer", "Loot")
    assert quantities(gm.session.stash)["Arrows"] == 6
    rest(gm)
    assert (gm.creature("Mirel").health, gm.creature("Old Tamsin").level("Mana")) == (9, 6)


def test_magitech(laptop):
    gm = begin(laptop, "Magitech sample", "dock", "Dock Guard 1", "Dock Guard 2")
    act(gm, "Ilu", "Roll Arc", "Dock Guard 1", 2)
    act(gm, "Brannoc", "Roll Carbine", "Dock Guard 1", 2)
    act(gm, "Kessa", "Roll Spellpistol", "Dock Guard 1", 1)
    once(gm, gm.tray, "Deal 4 to Dock Guard 1")
    once(gm, gm.tray, "Deal all 2")
    assert (gm.creature("Dock Guard 1").health, quantities(gm.creature("Kessa"))["Charges"]) == (0, 7)

    act(gm, "Ilu", "Use Screen", "Kessa")
    assert (gm.creature("Kessa").armor, gm.creature("Ilu").level("Mana")) == (3, 2)
    for _ in range(2):
        act(gm, "Dock Guard 2", "Roll Attack", "Brannoc", 0)
        once(gm, gm.tray, "Deal 1 to Brannoc")
        once(gm, gm.press, "F6")
    assert (gm.creature("Brannoc").health, statuses(gm, "Kessa")) == (33, [])
    assert "Screened ends" in gm.notices

    give_status(gm, "Kessa", "In cover")
    act(gm, "Ilu", "Roll Patch", "Brannoc", 1)
    assert (gm.creature("Brannoc").health, quantities(gm.creature("Ilu"))["Medgel"]) == (35, 2)
    once(gm, gm.combat, "Dock Guard 1", "Loot")
    assert quantities(gm.session.stash)["Dock pass"] == 1
    rest(gm)
    assert gm.creature("Ilu").level("Mana") == 4
    once(gm, gm.party, "Kessa", "Credits −1")
    assert gm.creature("Kessa").level("money") == 249
