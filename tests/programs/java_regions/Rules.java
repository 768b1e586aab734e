import static strandprof.Profiler.*;

import java.io.IOException;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import strandprof.Region;
import strandprof.Reporter;

/** Uses of the jar, one for each argument. */
public final class Rules {
    static final class Leaf {
        @Override
        public String toString() {
            start("inside toString").finish();
            return "a leaf";
        }
    }

    static final class Broken {
        @Override
        public String toString() {
            throw new IllegalStateException();
        }
    }

    private static int lazyCalls;

    private Rules() {}

    static int evaluate(int depth) {
        try (Region region =
                 start("eval", "rule", depth % 2 == 0 ? "even" : "odd", "cached", "unknown")) {
            int size = depth == 0 ? 1 : evaluate(depth - 1) + evaluate(depth - 1);
            region.finish("cached", depth == 0);
            return size;
        }
    }

    static void values() throws InterruptedException {
        derive("node",
            values
            -> values.get("subject") == null ? null
                                             : values.get("subject").getClass().getSimpleName());
        start("kinds", "long", -1L << 40, "real", 2.5, "float", 0.1f, "none", null, "text",
            "gr\u00f6\u00dfe \ud83d\ude00", new AbstractMap.SimpleEntry<>("entry", 'x'), "lazy",
            later(() -> ++lazyCalls), "subject", new Leaf(), "broken", new Broken())
            .finish();
        List<Object> many = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            many.add("d" + i);
            many.add(i);
        }
        mark("many", many.toArray());
        counter("queue", 7);
        frame("step");
        try {
            wrapAction("throws", () -> { throw new IOException(); });
        } catch (IOException expected) {
            System.out.println("caught");
        }
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            threads.add(new Thread(() -> evaluate(9)));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(wrap("answer", () -> 42) + " " + lazyCalls);
    }

    static void reports() {
        evaluate(5);
        System.out.println(profile(() -> evaluate(2), "rule", "cached") + " " + isOn());
        profileStart();
        evaluate(1);
        Reporter reporter = profileStop();
        evaluate(5);
        System.out.println(reporter.report("rule") + " " + reporter.report("cached") + " "
            + reporter.trace("rule=odd") + " " + reporter.report("typo") + " " + reporter.shell());
        try {
            profileAction(() -> {
                mark("before the throw");
                throw new IOException();
            }, "name");
        } catch (IOException expected) {
            System.out.println("caught " + isOn());
        }
    }

    static void logs() {
        log("rule=odd");
        evaluate(1);
        log(null);
        evaluate(1);
    }

    public static void main(String[] arguments) throws InterruptedException {
        if (arguments[0].equals("values")) {
            values();
        } else if (arguments[0].equals("reports")) {
            reports();
        } else {
            logs();
        }
    }
}
