package strandprof;

/**
 * Code that gives no value. It is no {@code Runnable}, so that it does not count as a task.
 *
 * @param <E> what it may throw
 */
@FunctionalInterface
public interface Action<E extends Throwable> {
    /** Runs the code. */
    void run() throws E;
}
