package java.lang;

import java.util.concurrent.Callable;
import java.util.concurrent.CountedCompleter;
import jdk.internal.misc.Unsafe;

/** What the hooks need to know of a class, worked out once. */
final class StrandprofKind {
    // enum site_trait, and enum kind_flag
    static final int THREAD = 1, RUNNABLE = 2, CALLABLE = 4, FORK_JOIN = 8, BARE_THREAD = 128;
    static final int LIBRARY = 1 << 8, DIVISIBLE = 1 << 9, LAMBDA = 1 << 10;
    static final int WORKER = 1 << 11, SERVICE = 1 << 12, VIRTUAL = 1 << 13;
    /** Is the JDK's own, and so no task unless it is submitted. */
    static final int JDK = 1 << 14;
    /** Is never a task: it mounts a virtual thread. */
    static final int PLUMBING = 1 << 15;
    /** Is submitted by whoever completes its input, far from the line that made it. */
    static final int STAGE = 1 << 16;
    static final int LOCK = 1 << 17;

    static final long ABSENT = -1;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final ClassValue<StrandprofKind> KINDS = new ClassValue<>() {
        @Override
        protected StrandprofKind computeValue(Class<?> type) {
            return StrandprofRecorder.study(StrandprofKind.class, type);
        }
    };

    final int flags;
    final long handle;
    /** The offsets of the added fields, which {@link StrandprofFields} describes. */
    final long object, ticket, backlog, outcome, key;
    /** The offsets at which a library's wrapper may hold the task that it stands for. */
    final long runnable, callable;
    /** That of a Runnable in any task, which may or may not stand for it. */
    final long held;
    /** Those of the futures that a stage depends on. */
    final long source, otherSource;

    private StrandprofKind(Class<?> type) {
        flags = flagsOf(type);
        object = offsetOf(type, "strandprof$object");
        ticket = offsetOf(type, "strandprof$ticket");
        backlog = offsetOf(type, "strandprof$backlog");
        outcome = offsetOf(type, "strandprof$outcome");
        key = offsetOf(type, "strandprof$key");
        source = is(STAGE) ? offsetOf(type, "src") : ABSENT;
        otherSource = is(STAGE) ? offsetOf(type, "snd") : ABSENT;
        boolean mayWrap = is(RUNNABLE | CALLABLE | FORK_JOIN) && !is(THREAD);
        held = mayWrap ? heldOffset(type, "Ljava/lang/Runnable;", false) : ABSENT;
        mayWrap &= !is(LAMBDA);
        runnable = mayWrap ? heldOffset(type, "Ljava/lang/Runnable;", true) : ABSENT;
        callable = mayWrap ? heldOffset(type, "Ljava/util/concurrent/Callable;", true) : ABSENT;
        handle = StrandprofRecorder.kind(type.getName(), flags);
    }

    static StrandprofKind of(Object instance) {
        if (!StrandprofFields.COUNTING) {
            return KINDS.get(instance.getClass());
        }
        long programsCount = StrandprofFields.takeCount();
        StrandprofKind kind = KINDS.get(instance.getClass());
        StrandprofFields.takeCount();
        StrandprofFields.addCount(programsCount);
        return kind;
    }

    boolean is(int anyOf) {
        return (flags & anyOf) != 0;
    }

    boolean isWrapper() {
        return runnable != ABSENT || callable != ABSENT;
    }

    private static boolean isInJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader0();
        return loader == null || loader == jdk.internal.loader.ClassLoaders.platformClassLoader();
    }

    private static boolean isInLibrary(Class<?> type) {
        return isInJdk(type) || type.getName().startsWith("scala.");
    }

    private static boolean descendsFrom(Class<?> type, String simpleName) {
        for (Class<?> ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
            if (isInLibrary(ancestor) && ancestor.getName().endsWith(simpleName)) {
                return true;
            }
        }
        return false;
    }

    private static int flagsOf(Class<?> type) {
        String name = type.getName();
        boolean isJdk = isInJdk(type);
        boolean splitsByCores = isJdk ? CountedCompleter.class.isAssignableFrom(type)
                                      : name.startsWith("scala.collection.parallel.");
        return (Thread.class.isAssignableFrom(type) ? THREAD : 0)
            | (Runnable.class.isAssignableFrom(type) ? RUNNABLE : 0)
            | (Callable.class.isAssignableFrom(type) ? CALLABLE : 0)
            | (descendsFrom(type, ".ForkJoinTask") ? FORK_JOIN : 0)
            | (descendsFrom(type, ".ForkJoinWorkerThread") ? WORKER : 0)
            | (descendsFrom(type, ".InnocuousThread") || descendsFrom(type, ".DelayScheduler")
                    ? SERVICE
                    : 0)
            | (descendsFrom(type, ".CompletableFuture$Completion") ? STAGE : 0)
            | (name.startsWith("java.util.concurrent.locks.Reentrant") ? LOCK : 0)
            | (name.equals("java.lang.VirtualThread") ? VIRTUAL | BARE_THREAD : 0)
            | (type == Thread.class ? BARE_THREAD : 0)
            | (name.startsWith("java.lang.VirtualThread$") ? PLUMBING : 0)
            | (type.isHidden() && name.contains("$$Lambda") ? LAMBDA : 0)
            | (isInLibrary(type) ? LIBRARY : 0) | (isJdk ? JDK : 0)
            | (splitsByCores ? DIVISIBLE : 0);
    }

    /** A class and its superclass may both have the field. The superclass's is the one in use. */
    static long offsetOf(Class<?> type, String field) {
        long offset = ABSENT;
        for (Class<?> ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
            if (StrandprofRecorder.findField(ancestor, field, null) != null) {
                offset = UNSAFE.objectFieldOffset(ancestor, field);
            }
        }
        return offset;
    }

    private static long heldOffset(Class<?> type, String signature, boolean byLibraryAlone) {
        for (Class<?> ancestor = type; ancestor != null; ancestor = ancestor.getSuperclass()) {
            boolean isWrapper =
                isInLibrary(ancestor) && ancestor.getName().contains(".concurrent.");
            String field = isWrapper || !byLibraryAlone
                ? StrandprofRecorder.findField(ancestor, null, signature)
                : null;
            if (field != null) {
                return UNSAFE.objectFieldOffset(ancestor, field);
            }
        }
        return ABSENT;
    }
}
