import pytest
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.pictures import StoredPicture, digest_of
from gmtool.model.scene import Handout
from gmtool.rules.campaign.handouts import RemoveHandout, SaveHandout
from gmtool.storage.session_file import MOST_BYTES
from gmtool.ui.widgets import pictures
from tests.maps import png
from tests.support import played, tides


def test_a_picture_is_read_when_shown_into_a_cache_of_fixed_size(qapp, monkeypatch):
    monkeypatch.setattr(pictures, "CACHE_BYTES", 1000)
    monkeypatch.setattr(pictures, "small_cache", pictures._PictureCache())
    contents, reads = {digest_of(one): one for one in (png(f"#0000{blue}") for blue in range(10, 30))}, []
    stored = [StoredPicture(key, 1, "", lambda key: reads.append(key) or contents[key]) for key in contents]
    for one in (*stored, stored[-1]):
        image = pictures.picture(one, 8)
        assert max(image.width(), image.height()) == 8 and pictures.small_cache.size < 2000
    assert image.pixelColor(2, 2).name() == "#000029" and reads == list(contents)
    pictures.picture(stored[0], 8)
    assert len(reads) == 21


def test_two_hundred_large_maps_fit_and_one_past_the_limit_is_refused_as_it_is_added():
    maps = {str(at): StoredPicture(str(at), 7_500_000, "", None) for at in range(200)}
    session = replace(tides(), images=maps, handouts=tuple(Handout(key, "Map", image=key) for key in maps))
    assert sum(map(len, maps.values())) * 4 / 3 < MOST_BYTES * 0.7
    more = SaveHandout(Handout("", "One more", image="new"), {"new": b"x"})
    with pytest.raises(Refusal, match="1,500 MB of images"):
        played(session, more)
    assert len(played(played(session, RemoveHandout("0")), more).images) == 200
