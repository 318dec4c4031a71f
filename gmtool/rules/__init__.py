"""Commands by topic: each turns a session into the next one, or refuses."""
