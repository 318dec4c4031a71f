"""Image files as Pillow reads and writes them, which is the same on every system."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import IO, Any

from PIL import ExifTags, Image, ImageChops, ImageFilter, ImageStat, UnidentifiedImageError

from gmtool.errors import Refusal

MOST_MEGAPIXELS = 50
# Those of a session come first, so that showing one loads no other reader.
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "AVIF", "TIFF")
PAPER = "#e4d9bf"
_SAMPLE_SIDE = 512
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# The limit here is lower, and its message gives the size.
Image.MAX_IMAGE_PIXELS = None


@contextmanager
def _opened(file: IO[bytes], name: str) -> Iterator[Image.Image]:
    start = file.read(12)
    try:
        image = Image.open(file, formats=FORMATS)
        if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
            raise Refusal(
                f"{name} is {image.width}×{image.height}, and the limit is {MOST_MEGAPIXELS} megapixels."
            )
        yield image
    except Refusal:
        raise
    # Each decoder has errors of its own for a damaged file.
    except Exception as error:
        if start[4:].startswith(_HEIC_BRANDS):
            cause = "it is a HEIC photo. Export it as JPEG, or open it, copy it and paste it here"
        elif isinstance(error, UnidentifiedImageError):
            cause = "it is not a whole PNG, JPEG, WebP, AVIF, TIFF, GIF, BMP or SVG file"
        else:
            cause = "it is damaged or cut short"
        raise Refusal(f"{name} cannot be read as an image: {cause}.") from error


def _sample(image: Image.Image, width: int = _SAMPLE_SIDE) -> Image.Image:
    size = min(width, image.width), min(_SAMPLE_SIDE, image.height)
    return image.resize(size, Image.Resampling.NEAREST)


def _is_line_art(image: Image.Image) -> bool:
    """Most of its pixels are just like their neighbors, which the noise of a camera or a brush rules out."""
    rows = _sample(image, image.width).convert("RGBA").convert("RGBa")
    *colors, _ = ImageChops.difference(rows, ImageChops.offset(rows, 1, 0)).split()
    steps = ImageChops.lighter(ImageChops.lighter(colors[0], colors[1]), colors[2])
    solid = rows.getchannel(3)
    counts = steps.histogram(solid)
    # Strokes on nothing have few colors, however thin they are.
    return counts[0] >= 0.6 * sum(counts) or rows.getcolors(64) is not None


def _is_ink(image: Image.Image) -> bool:
    """A drawing on nothing, whose outlines would be lost on a dark screen."""
    sample = _sample(image)
    drawn = sample.getchannel("A").point(lambda alpha: 255 * (alpha >= 32))
    outlines = ImageChops.subtract(drawn, drawn.filter(ImageFilter.MinFilter(3)))
    tones = sample.convert("L").histogram(outlines)
    # Middle tones, such as a gray grid, show on either ground.
    is_dark = sum(tones[:100]) > sum(tones[190:])
    return is_dark and (ImageStat.Stat(drawn).mean[0] < 0.3 * 255 or _is_line_art(image))


def _in_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow would cut the values off at 255, which turns a 16-bit scan white.
        scale = 255 if image.mode == "F" else 1 / 257
        return image.convert("F").point(lambda value: value * scale).convert("L")
    if image.has_transparency_data and image.mode != "RGBA":
        return image.convert("RGBA")
    if image.mode in ("L", "RGB", "RGBA", "CMYK"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def _in_screen_colors(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile and image.mode != "L":
        from PIL import ImageCms

        # A broken profile is no reason to refuse the picture.
        with suppress(OSError, ImageCms.PyCMSError):
            own, screen = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            if "sRGB" not in ImageCms.getProfileDescription(own):
                mode = "RGBA" if image.mode == "RGBA" else "RGB"
                image = ImageCms.profileToProfile(image, own, screen, outputMode=mode) or image
    return image.convert("RGB") if image.mode == "CMYK" else image


def _as_shown(source: Image.Image, longest_side: int | None) -> Image.Image:
    """Upright, at most that large, and in L, RGB or RGBA. It is `source` itself where that needs nothing."""
    scale = min(1, longest_side / max(source.size)) if longest_side else 1
    if scale < 1:
        source.draft(None, (max(1, round(source.width * scale)), max(1, round(source.height * scale))))
    source.load()
    image = _in_eight_bits(source)
    if image.mode == "RGBA" and image.getchannel("A").histogram()[:250] == [0] * 250:
        image = image.convert("RGB")
    is_ink = image.mode == "RGBA" and _is_ink(image)
    if longest_side and max(image.size) > longest_side:
        width, height = (max(1, round(side * longest_side / max(image.size))) for side in image.size)
        image = image.resize((width, height), Image.Resampling.BICUBIC, reducing_gap=2)
    image = _in_screen_colors(image, source.info.get("icc_profile"))
    if is_ink:
        paper = Image.new("RGB", image.size, PAPER)
        paper.paste(image, mask=image)
        image = paper
    turn = _TURNS.get(source.getexif().get(ExifTags.Base.Orientation, 1))
    return image if turn is None else image.transpose(turn)


def _saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = BytesIO()
    # What a camera noted, such as where it was, stays out of a file that is passed around.
    image.info = {}
    image.save(file, kind, **options)
    return file.getvalue()


def stored_picture(content: bytes, name: str, longest_side: int) -> bytes:
    """Line art is kept losslessly as PNG, and a photograph as JPEG or, if it is cut out, as WebP."""
    with _opened(BytesIO(content), name) as source:
        size, is_jpeg = source.size, source.format in ("JPEG", "MPO")
        # Scaling smooths the noise away, so this is asked first.
        is_line_art = not is_jpeg and _is_line_art(_in_eight_bits(source))
        image = _as_shown(source, longest_side)
        is_untouched = is_jpeg and image is source and image.size == size
        if is_untouched and not (source.getexif() or source.info.get("xmp")):
            return min(content, _saved(image, "JPEG", quality=90), key=len)
        # The other two formats have a longest side.
        if is_line_art or max(image.size) > (16_383 if image.mode == "RGBA" else 65_500):
            return _saved(image, "PNG")
        if image.mode == "RGBA":
            return _saved(image, "WEBP", quality=90, method=2)
        return _saved(image, "JPEG", quality=90)


def stored_map(content: bytes, name: str) -> tuple[bytes, int, int]:
    """With its width and height. Nothing is lost, so no pixel depends on what lies under the fog."""
    with _opened(BytesIO(content), name) as source:
        image = _as_shown(source, None)
        is_private = source.getexif() or source.info.get("xmp")
        if source.format in ("PNG", "JPEG", "WEBP", "AVIF") and not is_private:
            return content, *image.size
        if source.format in ("JPEG", "MPO"):
            # Halving the color's resolution would blur thin colored lines.
            return _saved(image, "JPEG", quality=95, subsampling="4:4:4"), *image.size
        return _saved(image, "PNG", compress_level=3), *image.size


def shown_picture(content: bytes, longest_side: int | None) -> Image.Image:
    with _opened(BytesIO(content), "The image") as source:
        return _as_shown(source, longest_side)


def picture_size(file: IO[bytes]) -> tuple[int, int]:
    """The width and height of a stored picture, from its header alone."""
    with _opened(file, "The image") as source:
        return source.size


def picture_suffix(content: bytes) -> str:
    """For a file of a stored picture. A damaged one still gets a file."""
    with suppress(Refusal), _opened(BytesIO(content), "The image") as source:
        return ".jpg" if source.format in ("JPEG", "MPO") else f".{source.format}".lower()
    return ".png"
