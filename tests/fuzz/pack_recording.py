"""pack_recording.py RECORDING: the recording on standard output, as recording.c takes it."""
import pathlib
import struct
import sys

HEADER_BYTES, USED_HEADER_BYTES, CHUNK_HEADER_BYTES, BUFFER_BYTES = 1024, 512, 64, 65536


def put(letter, body):
    sys.stdout.buffer.write(b"\xfe#~" + letter + body)


def put_process(data):
    put(b"H", data[:USED_HEADER_BYTES].rstrip(b"\0"))
    at = HEADER_BYTES
    while at + CHUNK_HEADER_BYTES <= len(data):
        kind, length = struct.unpack_from("<4sI", data, at)
        used = CHUNK_HEADER_BYTES + length
        if length:
            put(b"C", data[at : at + used])
        at += BUFFER_BYTES if kind == b"SPBU" else used + -used % CHUNK_HEADER_BYTES


for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    if path.suffix == ".events":
        put_process(path.read_bytes())
    else:
        put({"symbols": b"S", "merged": b"M"}.get(path.name, b"R"), path.read_bytes())
