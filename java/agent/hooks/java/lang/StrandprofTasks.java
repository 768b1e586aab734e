package java.lang;

import static java.lang.StrandprofFields.get;
import static java.lang.StrandprofFields.keyOf;
import static java.lang.StrandprofFields.objectOf;
import static java.lang.StrandprofFields.set;
import static java.lang.StrandprofFields.settle;
import static java.lang.StrandprofKind.ABSENT;
import static java.lang.StrandprofRecorder.PLACE_BITS;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.concurrent.Delayed;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;

/**
 * What rewritten code calls as tasks are made, submitted and run. It is in java.lang so that every
 * class loader and module sees it. {@link #leave} closes whatever another hook here has opened.
 */
public final class StrandprofTasks {
    private static final int MOST_WRAPPERS = 8;

    private StrandprofTasks() {}

    /** Links what will be called where the JVM cannot run the code that links. */
    static void prepare() {
        StrandprofKind.of(Thread.currentThread());
        StrandprofRecorder.counted(0);
        StrandprofRecorder.mount(0);
        unmount();
    }

    @ForceInline
    public static void at(int place) {
        StrandprofFields.setMark(place);
    }

    @ForceInline
    public static void count(long bytecodes) {
        StrandprofFields.addCount(bytecodes);
    }

    @ForceInline
    public static void count(int bytecodes) {
        StrandprofFields.addCount(bytecodes);
    }

    /** Keeps the added fields from reflection. */
    public static Field[] withoutAdded(Field[] fields) {
        int count = fields.length;
        while (count > 0 && fields[count - 1].getName().startsWith("strandprof$")) {
            count--;
        }
        return count == fields.length ? fields : Arrays.copyOf(fields, count);
    }

    public static void created(Object task) {
        StrandprofKind kind = StrandprofKind.of(task);
        if (kind.is(StrandprofKind.STAGE)) {
            set(task, kind.object, -StrandprofRecorder.place(StrandprofFields.mark()));
        } else if (isProgramsTask(kind) && get(task, kind.object) == 0) {
            set(task, kind.object, StrandprofRecorder.created(kind.handle, false));
        }
    }

    private static boolean isProgramsTask(StrandprofKind kind) {
        if (kind.is(StrandprofKind.THREAD)) {
            return !kind.is(StrandprofKind.WORKER | StrandprofKind.SERVICE);
        }
        return kind.is(StrandprofKind.RUNNABLE | StrandprofKind.CALLABLE | StrandprofKind.FORK_JOIN)
            && !kind.is(StrandprofKind.LIBRARY) && !kind.isWrapper();
    }

    /** The task inside all the wrappers that libraries have put around it. */
    private static Object unwrap(Object task, StrandprofKind taskKind) {
        Object inner = StrandprofFields.wrapped(task, taskKind);
        for (int left = MOST_WRAPPERS; inner != null && left > 0; left--) {
            task = inner;
            inner = StrandprofFields.wrapped(task, StrandprofKind.of(task));
        }
        return task;
    }

    public static void fork(Object task) {
        submit(null, task, StrandprofRecorder.FORKED, 0);
    }

    public static void submit(Object pool, Object task) {
        submit(pool, task, StrandprofRecorder.POOLED, 0);
    }

    public static void schedule(Object pool, Object task) {
        boolean isJdks = StrandprofKind.of(task).is(StrandprofKind.JDK);
        submit(pool, task, StrandprofRecorder.POOLED,
            isJdks ? ((Delayed) task).getDelay(TimeUnit.NANOSECONDS) : 0);
    }

    public static void giveThread(Object executor, Object task) {
        submit(executor, task, StrandprofRecorder.OWN_THREAD, 0);
    }

    public static void handOver(Object executor, Object task) {
        Object submitted = executor instanceof Executor ? task : null;
        submit(executor, submitted, StrandprofRecorder.HANDED_OVER, 0);
    }

    private static void submit(Object executor, Object task, int route, long delayNs) {
        int mark = settle();
        StrandprofKind taskKind = task == null ? null : StrandprofKind.of(task);
        Object job = task == null ? null : unwrap(task, taskKind);
        StrandprofKind kind = job == task ? taskKind : StrandprofKind.of(job);
        if (task == null || kind.is(StrandprofKind.PLUMBING)) {
            StrandprofRecorder.pause(StrandprofRecorder.PASSING, mark);
            return;
        }
        if (taskKind.ticket == ABSENT) {
            StrandprofRecorder.cannotFollow();
            StrandprofRecorder.pause(StrandprofRecorder.PASSING, mark);
            return;
        }
        standInIfWrapping(job, kind);
        long birthplace = -get(task, taskKind.object);
        StrandprofKind executorKind = executor == null ? null : StrandprofKind.of(executor);
        if (taskKind.is(StrandprofKind.STAGE)) {
            StrandprofWaits.submittingStage(task, taskKind);
        }
        long ticket = StrandprofRecorder.submit(objectOf(job, kind), kind.handle,
            executor == null ? 0 : executorKind.handle,
            executor == null ? 0 : keyOf(executor, executorKind.key), delayNs, route,
            birthplace > 0 ? (int) birthplace : mark);
        if (ticket == StrandprofRecorder.ALREADY_SUBMITTED) {
            ticket = get(task, taskKind.ticket) == 0 ? takeInnerTicket(task, taskKind) : 0;
        }
        if (ticket != 0) {
            StrandprofFields.putTicket(task, taskKind, ticket);
        }
    }

    /** An executor of the program's may pass its task on in a wrapper. The two are one object. */
    private static void standInIfWrapping(Object job, StrandprofKind kind) {
        Object held = StrandprofFields.reference(job, kind.held);
        long object = held == null ? 0 : get(held, StrandprofKind.of(held).object);
        if (object > 0 && object == StrandprofRecorder.submitting()) {
            set(job, kind.object, object);
        }
    }

    /** An executor has passed its task on to another, which has wrapped it. */
    private static long takeInnerTicket(Object task, StrandprofKind kind) {
        long ticket = 0;
        for (int left = MOST_WRAPPERS; ticket == 0 && left > 0; left--) {
            task = kind.isWrapper() ? StrandprofFields.wrapped(task, kind)
                                    : StrandprofFields.reference(task, kind.held);
            if (task == null) {
                break;
            }
            kind = StrandprofKind.of(task);
            ticket = StrandprofFields.takeTicket(task, kind);
        }
        return ticket;
    }

    public static void run(Object task) {
        enter(task, StrandprofKind.RUNNABLE, StrandprofRecorder.RUN);
    }

    public static void call(Object task) {
        enter(task, StrandprofKind.CALLABLE, StrandprofRecorder.CALL);
    }

    public static void exec(Object task) {
        enter(task, StrandprofKind.FORK_JOIN, StrandprofRecorder.EXEC);
    }

    /** Takes the place of a pool's own call, since the JDK's Runnables are not rewritten. */
    @Hidden
    public static void runPooled(Runnable task) {
        if (!StrandprofKind.of(task).is(StrandprofKind.JDK) || task instanceof FutureTask) {
            task.run();
            return;
        }
        run(task);
        try {
            task.run();
        } finally {
            leave();
        }
    }

    private static void enter(Object task, int trait, int method) {
        StrandprofKind taskKind = StrandprofKind.of(task);
        Object job = unwrap(task, taskKind);
        StrandprofKind kind = job == task ? taskKind : StrandprofKind.of(job);
        long object = kind.object == ABSENT ? StrandprofRecorder.UNNUMBERED : get(job, kind.object);
        boolean isTask = taskKind.is(trait) && task != Thread.currentThread();
        // A task that is submitted again must not take that ticket as it calls super.run().
        boolean mayHaveTicket =
            isTask && (method == StrandprofRecorder.EXEC || !StrandprofRecorder.isRunning(object));
        long ticket = mayHaveTicket ? StrandprofFields.takeTicket(task, taskKind) : 0;
        isTask &= ticket != 0
            || !kind.is(StrandprofKind.PLUMBING)
                && (method == StrandprofRecorder.EXEC || !taskKind.isWrapper());
        // A FutureTask lets go of its task once it is cancelled.
        isTask &= job != task || !(task instanceof FutureTask);
        if (job != task && isTask) {
            method = methodOfWrapped(task, job);
        }
        long id =
            StrandprofRecorder.enter(object, isTask ? kind.handle : 0, ticket, method, settle());
        if (id != object) {
            set(job, kind.object, id);
        }
        at(0);
    }

    private static int methodOfWrapped(Object task, Object job) {
        for (int left = MOST_WRAPPERS; task != null && left > 0; left--) {
            StrandprofKind kind = StrandprofKind.of(task);
            if (StrandprofFields.reference(task, kind.callable) == job) {
                return StrandprofRecorder.CALL;
            }
            task = StrandprofFields.wrapped(task, kind);
        }
        return StrandprofRecorder.RUN;
    }

    public static void leave() {
        settle();
        restoreMark(StrandprofRecorder.leave(false));
    }

    /** Closes {@link #exec}, just before the task's waiters may go on. */
    public static boolean executed(boolean isComplete, Object task) {
        settle();
        long key = restoreMark(StrandprofRecorder.leave(isComplete));
        if (key != 0) {
            set(task, StrandprofFields.outcomeOffset(task), key);
        }
        return isComplete;
    }

    public static void failed(Object task) {
        executed(true, task);
    }

    private static long restoreMark(long keyAndMark) {
        at((int) keyAndMark & ((1 << PLACE_BITS) - 1));
        return keyAndMark >>> PLACE_BITS;
    }

    public static void hire() {
        StrandprofRecorder.pause(StrandprofRecorder.HIRING, settle());
    }

    public static void workFor(Object pool) {
        StrandprofKind kind = StrandprofKind.of(pool);
        settle();
        StrandprofRecorder.workFor(kind.handle, keyOf(pool, kind.key));
    }

    public static void start(Object thread) {
        StrandprofKind kind = StrandprofKind.of(thread);
        int mark = settle();
        if (get(thread, StrandprofFields.LIFE) != 0) {
            StrandprofRecorder.pause(StrandprofRecorder.PASSING, mark);
            return;
        }
        set(thread, StrandprofFields.LIFE,
            StrandprofRecorder.start(
                get(thread, kind.object), kind.handle, keyOf(thread, kind.outcome), mark));
    }

    public static void mount(Object thread) {
        StrandprofRecorder.mount(get(thread, StrandprofFields.LIFE));
    }

    public static void unmount() {
        settle();
        StrandprofRecorder.unmount();
    }

    public static void ran(Object thread) {
        if (StrandprofKind.of(thread).is(StrandprofKind.VIRTUAL)) {
            settle();
            StrandprofRecorder.endVirtual();
            set(thread, StrandprofFields.LIFE, StrandprofFields.ENDED);
        }
    }
}
