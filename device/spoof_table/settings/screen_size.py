"""Screen sizes, as they are written in settings and on the command line."""

import re

SMALLEST, LARGEST = (800, 480), (3840, 2160)


def screen_size(text: object) -> tuple[int, int]:
    written = re.fullmatch(r"\s*([0-9]{1,5})\s*[xX×]\s*([0-9]{1,5})\s*", str(text))
    width, height = map(int, written.groups()) if written else (0, 0)
    short, long = sorted((width, height))
    if not (SMALLEST[0] <= long <= LARGEST[0] and SMALLEST[1] <= short <= LARGEST[1]):
        raise ValueError(
            "a size is written like 1280x720, from 800x480 to 3840x2160, either way up"
        )
    return width, height
