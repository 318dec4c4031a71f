"""What the party and the combat tracker both show of a creature, and offer for it."""
