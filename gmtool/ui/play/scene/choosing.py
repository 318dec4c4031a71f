"""The menus of the scene panel: where to go, and what else to show."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from gmtool.rules.campaign.handouts import ShowHandout
from gmtool.rules.campaign.present_scene import GoToScene
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import add_item
from gmtool.ui.widgets.popover import ask_text
from gmtool.ui.widgets.text import literal, shortened

_LONGEST = 48


def ask_for_scene(context: Context, parent: QWidget) -> None:
    """For when the party goes where nothing is prepared."""

    def go(name: str) -> bool:
        return context.dispatch(GoToScene("", name))

    ask_text(parent, "Go to a new scene", "Name", go, placeholder="Only you see the name")


def fill_scenes(context: Context, menu: QMenu) -> None:
    """The present chapter lies open, and each other one has a menu of its own."""
    session, present = context.session, context.session.present_scene
    menus = {"": menu, present.chapter: menu}
    for scene in session.scenes:
        if scene.chapter not in menus:
            menus[scene.chapter] = menu.addMenu(literal(shortened(scene.chapter, _LONGEST)))
        text = shortened(scene.name, _LONGEST) + "\tplayed" * (scene.played and scene.id != present.id)
        go = partial(context.dispatch, GoToScene(scene.id))
        add_item(menus[scene.chapter], text, go, scene.id == present.id)
    menu.addSeparator()
    menu.addAction(context.actions["scene.new"])
    if present in session.scenes:
        add_item(menu, "Open in Prepare", partial(context.page_wanted.emit, present.id))


def fill_other_handouts(context: Context, menu: QMenu) -> None:
    own = context.session.present_scene.handouts
    if others := [one for one in context.session.handouts if one.id not in own]:
        menu.addSeparator()
        submenu = menu.addMenu("Show Another Handout")
        for handout in others:
            show = partial(context.dispatch, ShowHandout(handout.id))
            add_item(submenu, shortened(handout.name, _LONGEST), show)
