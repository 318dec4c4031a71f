"""A GM in the Prepare view."""

from tests.gm import GM, find


class Preparer(GM):
    @property
    def view(self):
        return self.window.views.prepare

    @property
    def page(self):
        return self.view.page

    @property
    def outline(self):
        return self.view.outline.cards

    @property
    def is_preparing(self):
        return self.window.views.is_preparing()

    def __getitem__(self, name):
        return find(self.view, name)

    def lines(self, cards=None):
        cards = self.outline if cards is None else self[cards]
        return [cards.card(key).summary for key in cards.keys()]  # noqa: SIM118

    def key_of(self, name):
        pairs = zip(self.outline.keys(), self.lines(), strict=True)
        return next(key for key, line in pairs if line.split(", ")[0] == name)

    def open(self, name):
        self.card(self.outline, self.key_of(name))

    def new(self, section, name="", kind=""):
        """With a name, it ends in the notes."""
        self.card(self.outline, f"section:{section}", "New")
        if kind:
            self.menu(kind)
        if name:
            self.type(name)
            self.press("Return")

    def write(self, text):
        for at, line in enumerate(text.split("\n")):
            if at:
                self.press("Return")
            self.type(line)

    def put(self, field, text):
        self.fill(field, text, self.view)
        self.press("Return")

    def add(self, button, name):
        """To the scene whose page is open."""
        self.click(button, self.view)
        self.type(name)
        self.press("Return")
