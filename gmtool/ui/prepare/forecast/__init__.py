"""How deadly a fight is: the card, and a window for it."""
