"""The parts that the dialogs for preparing a game share."""
