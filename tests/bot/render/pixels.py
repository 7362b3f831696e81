from io import BytesIO

from PIL import Image, ImageChops


def opened(file):
    return Image.open(BytesIO(file)).convert("RGB")


def changed(before, after):
    """The box round the pixels that differ."""
    return ImageChops.difference(opened(before), opened(after)).getbbox()
