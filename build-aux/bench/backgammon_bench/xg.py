"""The performance ratings that follow from the analysis in an eXtreme Gammon file.

A file holds no rating, but the error of each decision, and whether a play counts as one.
This reader shares no code with Parlour's.
"""

import struct
import zlib
from pathlib import Path

RECORD, INDEX_ENTRY, TRAILER = 2560, 532, 36
CUBE, PLAY = 2, 3
NOT_ANALYSED = -1000


def records(path: Path) -> list[bytes]:
    data = path.read_bytes()
    index_size, members_size, is_packed = struct.unpack_from("<ii?", data, len(data) - TRAILER + 12)
    index = data[-TRAILER - index_size : -TRAILER]
    index = zlib.decompress(index) if is_packed else index
    members = data[-TRAILER - index_size - members_size :]
    entries = (index[at : at + INDEX_ENTRY] for at in range(0, len(index), INDEX_ENTRY))
    entry = next(it for it in entries if it[1 : 1 + it[0]].lower() == b"temp.xg")
    size, start = struct.unpack_from("<ii", entry, 516)
    games = zlib.decompress(members[start : start + size])
    return [games[at : at + RECORD] for at in range(0, len(games), RECORD)]


def decisions(record: bytes) -> list[tuple[int, float]]:
    """The player, 1 or -1, and the error of each decision that counts."""
    found = []
    if record[8] == PLAY:
        (player,), (error,) = (
            struct.unpack_from("<i", record, 64),
            struct.unpack_from("<d", record, 2312),
        )
        candidates, is_obvious = struct.unpack_from("<i", record, 120)[0], record[2304]
        if candidates > 1 and not is_obvious:
            found.append((player, error))
    elif record[8] == CUBE:
        player, doubled = struct.unpack_from("<ii", record, 12)
        hold, take, drop = struct.unpack_from("<3f", record, 152)
        error, take_error = struct.unpack_from("<d8xd", record, 200)
        lead = hold - min(take, drop)
        is_obvious = abs(lead) < 0.001 or lead > 0.2 or max(hold, take) < -0.9
        if doubled == 1 or not is_obvious or abs(error) >= 0.001:
            found.append((player, error))
        if doubled == 1:
            found.append((-player, take_error))
    return [(player, abs(error)) for player, error in found if error != NOT_ANALYSED]


def stored_ratings(path: Path) -> list[tuple[float, int]]:
    """Each player's rating, and how many decisions it rests on."""
    made = [decision for record in records(path) for decision in decisions(record)]
    errors = [[error for player, error in made if player == side] for side in (1, -1)]
    return [(500 * sum(own) / len(own), len(own)) for own in errors]
