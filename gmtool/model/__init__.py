"""The frozen records that a session is made of."""
