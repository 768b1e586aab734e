"""make_tfp.py legacy|tfpx TYPE_NUMBER...: a small .tfp on standard output.

Executor 7 starts at 1 ms. Its worker 0 runs nothing. Worker 1 runs "outer" from 10 to 50 us, with
'say "hi"' from 20 to 30 us inside it, and then a task of 5 us for each number given.
"""
import struct
import sys

ORIGIN_US = 1000
first, *others = [int(word) for word in sys.argv[2:]]
levels = [
    [(b"outer", first, 10, 50)]
    + [(b"t%d" % kind, kind, 60 + 10 * i, 65 + 10 * i) for i, kind in enumerate(others)],
    [(b'say "hi"', first, 20, 30)],
]


def legacy():
    out = struct.pack("<QQqQQQ", 1, 7, ORIGIN_US * 1000, 2, 0, len(levels))
    for tasks in levels:
        out += struct.pack("<Q", len(tasks))
        for name, kind, begin, end in tasks:
            out += struct.pack("<Q", len(name)) + name
            out += struct.pack("<iqq", kind, (ORIGIN_US + begin) * 1000, (ORIGIN_US + end) * 1000)
    return out


def tfpx():
    names = blocks = b""
    for level, tasks in enumerate(levels):
        blocks += struct.pack("<III", 1, level, len(tasks))
        previous = 0
        for name, kind, begin, end in tasks:
            blocks += struct.pack("<BBIB", begin - previous, end - begin, len(names),
                                  kind << 5 | len(name))
            names += name
            previous = begin
    header = struct.pack("<HHIQQII", 1, 0, 1, 7, ORIGIN_US, len(names), len(levels))
    return b"TFPX" + header + names + blocks


sys.stdout.buffer.write({"legacy": legacy, "tfpx": tfpx}[sys.argv[1]]())
