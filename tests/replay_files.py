"""What the tests of replays share."""

from pathlib import Path

import pytest

END_OF_ANY_GAME = 1e8


def toollib_figures(path: Path) -> dict[str, int]:
    """An EVF file's figures by ms_toollib, named as `parlour-cli mines inspect` names them."""
    video = pytest.importorskip("ms_toollib").EvfVideo(str(path))
    video.parse()
    video.analyse()
    video.current_time = END_OF_ANY_GAME
    return {
        "width": video.column,
        "height": video.row,
        "mines": video.mine_num,
        "bbbv": video.bbbv,
        "time_ms": video.rtime_ms,
        "won": video.is_completed,
        "left": video.left,
        "right": video.right,
        "chords": video.double,
    }
