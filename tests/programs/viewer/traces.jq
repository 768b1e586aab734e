# Chrome traces for the page's tests. Times are microseconds, and each trace lasts 100 ms.

def odd: "<img src=x onerror=alert(1)> \"quoted\" & 'single' </script> 😀";
def slice($pid; $tid; $name; $begin; $length):
    {ph: "X", cat: "cpu", pid: $pid, tid: $tid, name: $name, ts: $begin, dur: $length};
def thread($pid; $tid; $name): {ph: "M", name: "thread_name", pid: $pid, tid: $tid, args: {name: $name}};

# A thread of nested slices, one that is 40% busy with $ticks tiny ones, and another process.
def small($ticks): [
    {ph: "M", name: "process_name", pid: 1, args: {name: "engine"}},
    thread(1; 1; odd), thread(1; 2; "ticker"), thread(2; 3; "logger"),
    slice(1; 1; odd; 0; 100000),
    slice(1; 1; "parse"; 10000; 20000) + {args: {bytes: 512, source: odd}},
    slice(1; 1; "solve"; 50000; 40000) + {cat: "maths"},
    (range($ticks) | slice(1; 2; "tick"; . * 100000 / $ticks; 40000 / $ticks)),
    slice(2; 3; "flush"; 70000; 5000),
    slice(2; 3; "pause"; 95000; 2000) + {cat: "gc pause"}
];

# Thread N runs "job N", and the last thread nests twelve deep.
def wide: [
    (range(256) | thread(1; . + 1; "worker \(.)"), slice(1; . + 1; "job \(.)"; 0; 100000)),
    (range(1; 12) | slice(1; 256; "level \(.)"; . * 1000; 100000 - . * 2000))
];
