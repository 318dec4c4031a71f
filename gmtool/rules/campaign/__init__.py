"""The scene, time, settings, the log and the rules reference."""
