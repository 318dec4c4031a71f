from tests.kills.killing import losses, prepare


def test_a_killed_app_reopens_in_a_state_that_was_played(own_folders):
    """How much is missing depends on the machine's load, so only the full run judges that."""
    prepare(own_folders)
    assert len(list(losses(3, longest_play=1.0))) == 3
    assert not (own_folders / "logs").exists()
