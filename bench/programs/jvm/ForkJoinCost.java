import java.time.Duration;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveTask;
import jdk.jfr.Event;
import jdk.jfr.StackTrace;

/**
 * ForkJoinCost N LEAF ROUNDS: prints the process's CPU nanoseconds a task, once
 * warm. Every call of fib above LEAF is a task that is forked, run and joined.
 */
public final class ForkJoinCost {
    private static final boolean EMITS_EVENTS = Boolean.getBoolean("events");
    private static final boolean LEAVES_LOOP = Boolean.getBoolean("loop");
    private static int leaf;

    private ForkJoinCost() {}

    @StackTrace(false)
    static final class TaskEvent extends Event {}

    static int fib(int n) {
        return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }

    /** For n near 20, about as long as fib(n), with no calls. */
    static int collatz(int n) {
        int steps = 0;
        for (int start = 1; start < n * n; start++) {
            for (long value = start; value != 1; steps++) {
                value = value % 2 == 0 ? value / 2 : 3 * value + 1;
            }
        }
        return steps;
    }

    static final class Fib extends RecursiveTask<Integer> {
        private static final long serialVersionUID = 1;
        private final int n;

        Fib(int n) {
            this.n = n;
        }

        private int split() {
            if (n <= leaf) {
                return LEAVES_LOOP ? collatz(n) : fib(n);
            }
            Fib first = new Fib(n - 1);
            Fib second = new Fib(n - 2);
            first.fork();
            second.fork();
            return second.join() + first.join();
        }

        @Override
        protected Integer compute() {
            if (!EMITS_EVENTS) {
                return split();
            }
            TaskEvent event = new TaskEvent();
            event.begin();
            int result = split();
            event.commit();
            return result;
        }
    }

    static long tasksOf(int n) {
        return n <= leaf ? 1 : 1 + tasksOf(n - 1) + tasksOf(n - 2);
    }

    static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    public static void main(String[] arguments) {
        int n = Integer.parseInt(arguments[0]);
        int rounds = Integer.parseInt(arguments[2]);
        ForkJoinPool pool = new ForkJoinPool(1);
        // Large tasks alone would be too few to have the code around them compiled in time.
        leaf = 1;
        for (int i = 0; i < rounds / 4; i++) {
            pool.invoke(new Fib(22));
        }
        leaf = Integer.parseInt(arguments[1]);
        for (int i = 0; i < rounds / 4; i++) {
            pool.invoke(new Fib(n));
        }
        Duration before = cpuTime();
        for (int i = 0; i < rounds; i++) {
            pool.invoke(new Fib(n));
        }
        double spentNs = cpuTime().minus(before).toNanos();
        System.out.println(spentNs / rounds / tasksOf(n));
    }
}
