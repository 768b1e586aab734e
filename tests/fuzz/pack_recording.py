"""pack_recording.py RECORDING: the recording on standard output, as recording.c takes it."""
import pathlib
import platform
import struct
import sys

HEADER_BYTES, CHUNK_HEADER_BYTES, BUFFER_BYTES = 1024, 64, 65536


def put(letter, body):
    sys.stdout.buffer.write(b"\xfe#~" + letter + body)


def put_process(data):
    host = platform.node().encode() + b"\0"
    put(b"H", data[:HEADER_BYTES].replace(host, b"a".ljust(len(host), b"\0"), 1).rstrip(b"\0"))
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
    elif path.suffix == ".control":
        put(b"T", path.read_bytes().rstrip(b"\0"))
    elif letter := {"symbols": b"S", "merged": b"M", ".run": b"R", ".ring": b"G"}.get(path.suffix or path.name):
        put(letter, path.read_bytes())
