"""decode.py chrome|perfetto|pprof FILE: what an export holds, one sorted fact a line.

Written from the formats' definitions, apart from the code under test. It fails on slices that do
not nest, and on a flow that lacks an end.
"""
import collections
import decimal
import gzip
import json
import struct
import sys


def varint(data, at):
    value = shift = 0
    while True:
        value |= (data[at] & 127) << shift
        at, shift = at + 1, shift + 7
        if data[at - 1] < 128:
            return value, at


def message(data):
    fields, at = collections.defaultdict(list), 0
    while at < len(data):
        tag, at = varint(data, at)
        if tag % 8 == 0:
            value, at = varint(data, at)
        else:
            length, at = (8, at) if tag % 8 == 1 else varint(data, at)
            value, at = data[at:at + length], at + length
            assert len(value) == length
        fields[tag // 8].append(value)
    return fields


def packed(data):
    at = 0
    while at < len(data):
        value, at = varint(data, at)
        yield value


def slice_fact(track, name, category, begin, end, arguments):
    return f"slice {track} | {name} | {category} | {begin} {end} | {json.dumps(arguments)}"


def chrome(data):
    events = json.loads(data, parse_float=decimal.Decimal)["traceEvents"]
    tracks = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
    slices, opened, starts = collections.defaultdict(list), collections.defaultdict(list), {}
    for event in events:
        phase, now = event["ph"], int(event.get("ts", 0) * 1000)
        arguments = json.loads(json.dumps(event.get("args", {}), default=float))
        if phase in "Xi":
            end = now + int(event.get("dur", 0) * 1000)
            assert all(end <= e or e <= now for _, _, e in slices[event["tid"]]), "overlap"
            slices[event["tid"]].append((event["name"], now, end))
            yield slice_fact(tracks[event["tid"]], event["name"], event["cat"], now, end, arguments)
        elif phase == "B":
            opened["tid", event["tid"]].append((now, arguments))
        elif phase == "E":
            begin, arguments = opened["tid", event["tid"]].pop()
            slices[event["tid"]].append((event["name"], begin, now))
            yield slice_fact(tracks[event["tid"]], event["name"], event["cat"], begin, now, arguments)
        elif phase == "b":
            opened[event["id"]].append((event["name"], now, arguments))
        elif phase == "e":
            track = opened[event["id"]][0][0]
            name, begin, arguments = opened[event["id"]].pop()
            yield slice_fact(track, name, event["cat"], begin, now, arguments)
        elif phase in "sf":
            name, begin, _ = min((s for s in slices[event["tid"]] if s[1] <= now < s[2]),
                                 key=lambda s: s[2] - s[1])
            if phase == "s":
                starts[event["id"]] = f"{name} {begin}"
            else:
                yield f"flow {starts.pop(event['id'])} > {name} {begin}"
        elif phase == "C":
            yield f"sample {event['name']} {now} {arguments['value']}"
    assert not starts and not any(opened.values())


def annotation_value(fields):
    if 2 in fields:
        return bool(fields[2][0])
    if 4 in fields:
        return (fields[4][0] + 2**63) % 2**64 - 2**63
    return struct.unpack("<d", fields[5][0])[0] if 5 in fields else fields[6][0].decode()


def perfetto(data):
    tracks, interned, events = {}, {}, []
    for packet in map(message, message(data)[1]):
        for track in map(message, packet[60]):
            name = message(track[4][0])[5] if track[4] else track[2]
            tracks[track[1][0]] = b"".join(name).decode()
        for table, entries in message(b"".join(packet[12])).items():
            for entry in map(message, entries):
                interned[table, entry[1][0]] = entry[2][0].decode()
        events += [(packet[8][0], message(event)) for event in packet[11]]

    opened, starts = collections.defaultdict(list), {}
    for now, event in sorted(events, key=lambda pair: pair[0]):
        kind, track = event[9][0], event[11][0]
        if kind in (1, 3):
            arguments = {a[10][0].decode() if a[10] else interned[3, a[1][0]]: annotation_value(a)
                         for a in map(message, event[4])}
            name = interned[2, event[10][0]]
            opened[track].append((name, interned[1, event[3][0]], now, arguments))
            starts.update((flow, f"{name} {now}") for flow in event[47])
        if kind in (2, 3):
            name, category, begin, arguments = opened[track].pop()
            yield slice_fact(tracks[track], name, category, begin, now, arguments)
            yield from (f"flow {starts.pop(flow)} > {name} {begin}" for flow in event[48])
        if kind == 4:
            yield f"sample {tracks[track]} {now} {struct.unpack('<d', event[44][0])[0]}"
    assert not starts and not any(opened.values())


def pprof(data):
    profile = message(gzip.decompress(data))
    strings = [text.decode() for text in profile[6]]
    assert strings[0] == ""
    names = {f[1][0]: strings[f[2][0]] for f in map(message, profile[5])}
    frames = {l[1][0]: names[message(l[4][0])[1][0]] for l in map(message, profile[4])}
    yield "types " + " ".join(strings[t[i][0]] for t in map(message, profile[1]) for i in (1, 2))
    for sample in map(message, profile[2]):
        stack = [frames[location] for location in packed(sample[1][0])]
        yield f"{';'.join(reversed(stack))} {' '.join(map(str, packed(sample[2][0])))}"


with open(sys.argv[2], "rb") as file:
    decoder = {"chrome": chrome, "perfetto": perfetto, "pprof": pprof}[sys.argv[1]]
    print("\n".join(sorted(decoder(file.read()))))
