/** Tasks whose bytecodes can be counted from a listing. */
public final class Counted {
    static long sink;

    private Counted() {}

    /** Runs each of its instructions once. */
    static final class Straight implements Runnable {
        @Override
        public void run() {
            sink += new StringBuilder().append(sink).length();
            sink = Math.max(sink, 3L) * 2;
        }
    }

    static final class Loop implements Runnable {
        @Override
        public void run() {
            for (int i = 0; i < 1_000_000; i++) {
                sink += i;
            }
        }
    }

    static final class Recursion implements Runnable {
        static int down(int n) {
            return n == 0 ? 0 : down(n - 1);
        }

        @Override
        public void run() {
            down(1000);
        }
    }

    /** Runs all but the instructions between the call and the handler. */
    static final class Catcher implements Runnable {
        @Override
        public void run() {
            try {
                Integer.parseInt("none");
                sink = 1;
            } catch (NumberFormatException e) {
                sink = 2;
            }
        }
    }

    public static void main(String[] arguments) {
        for (Runnable task :
            new Runnable[] {new Straight(), new Loop(), new Recursion(), new Catcher()}) {
            task.run();
            task.run();
        }
    }
}
