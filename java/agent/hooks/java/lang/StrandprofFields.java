package java.lang;

import static java.lang.StrandprofKind.ABSENT;

import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinTask;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;

/**
 * The fields that the agent adds to objects.
 *
 * <ul>
 * <li>object: a task's id. A stage keeps its place there, negated, until it has one.
 * <li>ticket, backlog: its submissions that have not begun, oldest first.
 * <li>outcome: the key that a future signalled just before it was complete.
 * <li>key: that of a latch, a queue, an executor, or a thread's wake-ups.
 * <li>mark: the place of the call that a thread is in, if the rewriter marked it.
 * <li>count: the bytecodes that a thread has run since its last event.
 * <li>life: a started thread's native state.
 * </ul>
 */
final class StrandprofFields {
    static final boolean COUNTING = StrandprofRecorder.countsBytecodes();

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long MARK = UNSAFE.objectFieldOffset(Thread.class, "strandprof$mark");
    private static final long COUNT = UNSAFE.objectFieldOffset(Thread.class, "strandprof$count");
    static final long LIFE = UNSAFE.objectFieldOffset(Thread.class, "strandprof$life");
    private static final long FORK_JOIN_OUTCOME =
        UNSAFE.objectFieldOffset(ForkJoinTask.class, "strandprof$outcome");
    /** The life of a virtual thread whose native state is gone. */
    static final long ENDED = 1;

    private StrandprofFields() {}

    @ForceInline
    static int mark() {
        return UNSAFE.getInt(Thread.currentThread(), MARK);
    }

    @ForceInline
    static void setMark(int place) {
        UNSAFE.putInt(Thread.currentThread(), MARK, place);
    }

    @ForceInline
    static void addCount(long bytecodes) {
        Thread thread = Thread.currentThread();
        UNSAFE.putLong(thread, COUNT, UNSAFE.getLong(thread, COUNT) + bytecodes);
    }

    static long takeCount() {
        long count = UNSAFE.getLong(Thread.currentThread(), COUNT);
        UNSAFE.putLong(Thread.currentThread(), COUNT, 0);
        return count;
    }

    /** Call before any event that may end a strand. Returns the mark. */
    static int settle() {
        long count = COUNTING ? takeCount() : 0;
        if (count != 0) {
            StrandprofRecorder.counted(count);
        }
        return mark();
    }

    static long get(Object instance, long offset) {
        return offset == ABSENT ? 0 : UNSAFE.getLongAcquire(instance, offset);
    }

    static void set(Object instance, long offset, long value) {
        if (offset != ABSENT) {
            UNSAFE.putLongRelease(instance, offset, value);
        }
    }

    @ForceInline
    static long outcomeOffset(Object future) {
        return future instanceof ForkJoinTask ? FORK_JOIN_OUTCOME
                                              : StrandprofKind.of(future).outcome;
    }

    /** Gives the object a key if it has none. */
    static long keyOf(Object instance, long offset) {
        if (offset != ABSENT && get(instance, offset) == 0) {
            UNSAFE.compareAndSetLong(instance, offset, 0, StrandprofRecorder.newKey());
        }
        return get(instance, offset);
    }

    /** Gives the task an id if it has none. */
    static long objectOf(Object task, StrandprofKind kind) {
        long object = get(task, kind.object);
        if (object <= 0 && kind.object != ABSENT) {
            object = StrandprofRecorder.created(kind.handle, true);
            set(task, kind.object, object);
        }
        return object;
    }

    /** The task that a wrapper stands for, or null. */
    static Object wrapped(Object task, StrandprofKind kind) {
        Object inner = reference(task, kind.callable);
        return inner != null ? inner : reference(task, kind.runnable);
    }

    static Object reference(Object instance, long offset) {
        return offset == ABSENT ? null : UNSAFE.getReference(instance, offset);
    }

    static void putTicket(Object task, StrandprofKind kind, long ticket) {
        if (kind.is(StrandprofKind.FORK_JOIN)) {
            set(task, kind.ticket, ticket);
        } else if (backlog(task, kind) != null
            || !UNSAFE.compareAndSetLong(task, kind.ticket, 0, ticket)) {
            if (backlog(task, kind) == null) {
                UNSAFE.compareAndSetReference(task, kind.backlog, null, new Backlog());
            }
            backlog(task, kind).tickets.add(ticket);
        }
    }

    static long takeTicket(Object task, StrandprofKind kind) {
        long ticket = get(task, kind.ticket);
        if (ticket != 0 && kind.is(StrandprofKind.FORK_JOIN)) {
            set(task, kind.ticket, 0);
            return ticket;
        }
        if (ticket != 0 && UNSAFE.compareAndSetLong(task, kind.ticket, ticket, 0)) {
            return ticket;
        }
        Backlog backlog = backlog(task, kind);
        Long oldest = backlog == null ? null : backlog.tickets.poll();
        return oldest == null ? 0 : oldest;
    }

    private static Backlog backlog(Object task, StrandprofKind kind) {
        return kind.backlog == ABSENT ? null
                                      : (Backlog) UNSAFE.getReferenceAcquire(task, kind.backlog);
    }

    /** A lambda that captures nothing is one object, however often it is submitted. */
    private static final class Backlog {
        final ConcurrentLinkedQueue<Long> tickets = new ConcurrentLinkedQueue<>();
    }
}
