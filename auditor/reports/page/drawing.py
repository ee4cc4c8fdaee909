"""A program that draws images and PDF figures at the size of a page, and prints a data: URL for each."""

from __future__ import annotations

import io
import json
import sys
from base64 import b64encode
from contextlib import suppress
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

_PIXELS = 1_400  # of the longer side: twice the width of the text
_FORMATS = ("PNG", "JPEG", "GIF", "TIFF", "WEBP", "BMP")  # not EPS, which would start Ghostscript


def _opened(path: Path) -> Image.Image:
    with path.open("rb") as file:
        is_pdf = file.read(5) == b"%PDF-"
    if not is_pdf:
        return ImageOps.exif_transpose(Image.open(path, formats=_FORMATS))
    page = pypdfium2.PdfDocument(path)[0]
    drawn: Image.Image = page.render(scale=_PIXELS / max(page.get_size())).to_pil()
    return drawn


def data_url(path: Path) -> str:
    """Nothing if the file is no image."""
    content = io.BytesIO()
    try:
        image = _opened(path).convert("RGBA")
        image.thumbnail((_PIXELS, _PIXELS))
        image.save(content, "WEBP", quality=85, method=1)
    except (OSError, ValueError, MemoryError, Image.DecompressionBombError, pypdfium2.PdfiumError):
        return ""
    return f"data:image/webp;base64,{b64encode(content.getvalue()).decode()}"


def main() -> None:
    request = json.load(sys.stdin)
    with suppress(ImportError, ValueError, OSError):  # not every system can limit memory
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (request["memory"], request["memory"]))
    for path in request["paths"]:
        print(data_url(Path(path)), flush=True)


if __name__ == "__main__":
    main()
