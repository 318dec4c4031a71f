import pytest


@pytest.mark.parametrize(
    ("key", "shortcut", "rule"),
    [
        ("dice.push", "Ctrl+P", "rolled"),
        ("dice.damage", "Ctrl+D", "No hit is waiting"),
        ("combat.end", "Shift+F5", "fight"),
        ("combat.acted", "Ctrl+M", "fight"),
    ],
)
def test_the_shortcut_of_a_disabled_action_names_the_rule(seat, key, shortcut, rule):
    gm = seat()
    context = gm.window.context
    before = context.session
    assert not context.actions[key].isEnabled()
    gm.press(shortcut)
    assert rule in gm.window.notices.texts[0] and context.session is before


def test_conditions_follow_play_undo_and_the_selection(seat):
    gm = seat(real_dice=False)
    context = gm.window.context
    push = context.actions["dice.push"]
    gm.say("3d = 6 3 2")
    assert push.isEnabled()
    gm.press("Ctrl+P")
    assert not push.isEnabled()
    gm.press("Ctrl+P")
    assert "One push per roll" in gm.window.notices.texts[-1]
    gm.press("Ctrl+Z")
    assert push.isEnabled()
    assert context.actions["party.retire"].isEnabled()
    context.select("")
    assert not context.actions["party.retire"].isEnabled()
