package strandprof;

/**
 * Profiles a program in its own terms.
 *
 * <pre>{@code
 * try (Region region = Profiler.start("eval", "rule", rule, "subject", node)) {
 *     ...
 *     region.finish("cached", hit);
 * }
 * }</pre>
 *
 * <p>Dimensions are names and values in turn, Scala pairs, or map entries. A value is any object.
 * Every method is thread-safe. Where the C library is not installed, the program runs unprofiled.
 */
public final class Profiler {
    private Profiler() {}

    /** Whether regions are being recorded or logged. */
    public static boolean isOn() {
        return Library.regionsAreOn();
    }

    /** Begins a region. */
    public static Region start(String name, Object... dimensions) {
        return isOn() ? Region.begin(name, dimensions) : Region.NONE;
    }

    /** Runs the block in a region, which ends however the block does. */
    public static <T, E extends Throwable> T wrap(
        String name, Block<T, E> block, Object... dimensions) throws E {
        Region region = start(name, dimensions);
        try {
            return block.get();
        } finally {
            region.close();
        }
    }

    /** As {@link #wrap}, for code that gives no value. */
    public static <E extends Throwable> void wrapAction(
        String name, Action<E> action, Object... dimensions) throws E {
        wrap(name, giveNull(action), dimensions);
    }

    /** An instant. */
    public static void mark(String name, Object... dimensions) {
        instant(false, name, dimensions);
    }

    /** The boundary between two frames of that name. */
    public static void frame(String name, Object... dimensions) {
        instant(true, name, dimensions);
    }

    /** The value that a counter has from now on. */
    public static void counter(String name, double value) {
        if (isOn()) {
            Native.counter(Message.utf8(String.valueOf(name)), value);
        }
    }

    /** A dimension's value that is computed only while regions are on. */
    public static Object later(Block<?, ?> value) {
        return new Later(value);
    }

    /** Adds a dimension to the regions that begin from now on, and to marks. */
    public static void derive(String dimension, Deriver deriver) {
        Packer.derive(String.valueOf(dimension), deriver);
    }

    /**
     * Runs the block as a part of its own, and reports as {@link Reporter#report} does, also if the
     * block throws. Regions stay on if they were.
     */
    public static <T, E extends Throwable> T profile(Block<T, E> block, String... dimensions)
        throws E {
        if (!Library.load()) {
            return block.get();
        }
        final class Call implements Action<E> {
            T result;

            @Override
            public void run() throws E {
                try {
                    result = block.get();
                } finally {
                    Reporter.flushOutput();
                }
            }
        }
        Call call = new Call();
        Native.profile(call, Reporter.list(dimensions));
        return call.result;
    }

    /** As {@link #profile}, for code that gives no value. */
    public static <E extends Throwable> void profileAction(Action<E> action, String... dimensions)
        throws E {
        profile(giveNull(action), dimensions);
    }

    /** Switches regions on for all threads, and begins a part. Parts may nest. */
    public static boolean profileStart() {
        return Library.load() && Native.start() != 0;
    }

    /** Ends the innermost part. With none left open, regions go off. */
    public static Reporter profileStop() {
        int part = Library.isLoaded() ? Native.stop() : 0;
        return part == 0 ? Reporter.NONE : new Reporter(part);
    }

    /** For all that has been recorded at the time of each question. */
    public static Reporter wholeRun() {
        return new Reporter(0);
    }

    /**
     * Prints regions and marks on standard error as they happen, recorded or not. The filter is
     * {@code ""} for all, or such as {@code "eval,rule=env*"}; null ends the log.
     */
    public static void log(String filter) {
        if (filter == null ? Library.isLoaded() : Library.load()) {
            Native.log(filter == null ? null : Message.utf8(filter));
        }
    }

    private static void instant(boolean isFrame, String name, Object[] dimensions) {
        Message message =
            isOn() ? Packer.pack(name, dimensions, Packer.valuesFor(name), true) : null;
        if (message != null) {
            Native.mark(isFrame, message.bytes, message.length);
        }
    }

    private static <E extends Throwable> Block<Void, E> giveNull(Action<E> action) {
        return () -> {
            action.run();
            return null;
        };
    }
}
