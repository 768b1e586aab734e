package java.lang;

import static java.lang.StrandprofFields.get;
import static java.lang.StrandprofFields.keyOf;
import static java.lang.StrandprofFields.outcomeOffset;
import static java.lang.StrandprofFields.set;
import static java.lang.StrandprofFields.settle;

import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.StampedLock;

/** What rewritten code calls as tasks wait for each other. */
public final class StrandprofWaits {
    private StrandprofWaits() {}

    private static long key(Object instance) {
        return keyOf(instance, StrandprofKind.of(instance).key);
    }

    private static long keyIfAny(Object instance) {
        return get(instance, StrandprofKind.of(instance).key);
    }

    private static long outcome(Object future) {
        return get(future, outcomeOffset(future));
    }

    private static void signal(Object instance, int mode) {
        StrandprofRecorder.signal(key(instance), mode, settle());
    }

    private static void await(long key, int mode) {
        if (key != 0) {
            StrandprofRecorder.await(key, mode, settle());
        }
    }

    private static void pause(int stay) {
        StrandprofRecorder.pause(stay, settle());
    }

    private static void resume(long key, int mode) {
        settle();
        StrandprofRecorder.resume(key, mode);
    }

    public static void waiting() {
        pause(StrandprofRecorder.WAITING);
    }

    public static void joining() {
        pause(StrandprofRecorder.JOINING);
    }

    public static void resume() {
        resume(0, 0);
    }

    public static void completing(Object future) {
        long offset = outcomeOffset(future);
        if (get(future, offset) == 0) {
            set(future, offset, StrandprofRecorder.complete(settle()));
        }
    }

    public static void forgetOutcome(Object future) {
        set(future, outcomeOffset(future), 0);
    }

    /** The task has looked whether the future is complete. */
    public static void looked(Object future) {
        await(outcome(future), StrandprofRecorder.PEEK);
    }

    /** With an executor, it is the stage that depends on the future, and it will look again. */
    public static void lookedFor(Object future, Object executor) {
        if (executor == null) {
            looked(future);
        }
    }

    /** A stage that an executor will run comes after the code that attached it. */
    public static void attached(Object stage, Object executor) {
        if (executor != null) {
            completing(stage);
        }
    }

    private static long outcomeOfSource(Object stage, long offset) {
        Object source = StrandprofFields.reference(stage, offset);
        return source == null ? 0 : outcome(source);
    }

    static void submittingStage(Object stage, StrandprofKind kind) {
        if (outcome(stage) != 0) {
            StrandprofRecorder.follows(outcome(stage), outcomeOfSource(stage, kind.source),
                outcomeOfSource(stage, kind.otherSource));
        }
    }

    public static void joined(Object future) {
        resume(outcome(future), StrandprofRecorder.PEEK);
    }

    public static void joinedThread(Object thread) {
        resume(((Thread) thread).isAlive() ? 0 : outcome(thread), StrandprofRecorder.PEEK);
    }

    /** Of a completer's children, all but the last find some pending, and the last goes on. */
    public static int foundPending(Object completer, int pending) {
        if (pending != 0) {
            countDown(completer);
        } else {
            await(keyIfAny(completer), StrandprofRecorder.CONSUME);
        }
        return pending;
    }

    public static void countDown(Object instance) {
        signal(instance, StrandprofRecorder.ADD);
    }

    /** Ends a wait for a latch, or for all the tasks of an executor. */
    public static void opened(Object instance) {
        resume(keyIfAny(instance), StrandprofRecorder.OBSERVE);
    }

    public static void enqueue(Object queue) {
        signal(queue, StrandprofRecorder.QUEUE);
    }

    public static void dequeued(Object queue) {
        await(keyIfAny(queue), StrandprofRecorder.DEQUEUE);
    }

    public static void arrive(Object barrier) {
        waiting();
        StrandprofRecorder.signalPaused(key(barrier), StrandprofRecorder.ARRIVE);
    }

    public static void depart(Object barrier) {
        resume(key(barrier), StrandprofRecorder.DEPART);
    }

    /** The order in which a lock is taken is an accident, so it makes no edge. */
    private static boolean isLock(Object blocker) {
        if (!(blocker instanceof AbstractOwnableSynchronizer)) {
            return blocker instanceof StampedLock;
        }
        return StrandprofKind.of(blocker).is(StrandprofKind.LOCK);
    }

    public static void parkOn(Object blocker) {
        pause(isLock(blocker) ? StrandprofRecorder.LOCKING : StrandprofRecorder.WAITING);
    }

    public static void park() {
        parkOn(LockSupport.getBlocker(Thread.currentThread()));
    }

    public static void unparked() {
        resume(keyIfAny(Thread.currentThread()), StrandprofRecorder.WAKE_UP);
    }

    public static void unpark(Object thread) {
        if (thread == null || isLock(LockSupport.getBlocker((Thread) thread))) {
            pause(StrandprofRecorder.PASSING);
        } else {
            pause(StrandprofRecorder.SCHEDULING);
            StrandprofRecorder.signalPaused(key(thread), StrandprofRecorder.REPLACE);
        }
    }

    public static void notifying(Object monitor) {
        if (monitor != null) {
            StrandprofRecorder.notifying(monitor, settle());
        }
    }
}
