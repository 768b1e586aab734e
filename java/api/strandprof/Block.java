package strandprof;

/**
 * Code that gives a value. It is no {@code Callable}, so that it does not count as a task.
 *
 * @param <T> the value's type
 * @param <E> what it may throw
 */
@FunctionalInterface
public interface Block<T, E extends Throwable> {
    /** Runs the code. */
    T get() throws E;
}
