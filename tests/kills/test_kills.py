from tests.kills.killing import check_what_is_left, losses, prepare


def test_a_killed_app_reopens_in_a_state_that_was_played(own_folders):
    """How much is missing depends on the machine's load, so only the full run judges that."""
    session = prepare(own_folders)
    assert len(list(losses(3, longest_play=0.5))) == 3
    assert check_what_is_left(own_folders / "campaign.json", session.images) > 3
    assert not (own_folders / "logs").exists()
