from gmtool.model.creature import Training
from tests.gm import find
from tests.support import edited, tides


def test_mending_opens_with_the_best_crafter_and_the_picked_ones_gear(seat):
    gm = seat(edited(tides(), "tamsin", skills={"Craft": Training(2)}))
    gm.say("ang gear longsword -1")
    gm.say("mirel gear longbow -1")
    gm.party("Mirel")
    gm.tray("Mend")
    assert gm.form.lead.creature.name == "Old Tamsin"
    assert find(gm.form, "Item").currentText() == "Longbow (1 of 2), Mirel"
