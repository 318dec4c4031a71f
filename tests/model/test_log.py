from gmtool.model.log import PAGE, Entry, Log


def test_a_log_grows_across_pages_and_shares_the_full_ones():
    entries = [Entry(at, "roll", str(at)) for at in range(2 * PAGE + 3)]
    short = Log().extended(entries[: PAGE + 1])
    long = short.extended(entries[PAGE + 1 :])
    assert (list(long), len(long), long[-1], long[PAGE]) == (
        entries,
        len(entries),
        entries[-1],
        entries[PAGE],
    )
    assert long.pages[0] is short.pages[0]
