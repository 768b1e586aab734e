package java.lang;

/**
 * The agent's native half; src/adapt/jvm has each call's contract. A place numbers a line of the
 * program, a kind stands for a class, and a key names something to signal and await. 0 is none.
 */
final class StrandprofRecorder {
    /** A ticket, or what {@link #leave} returns, has a place in this many low bits. */
    static final int PLACE_BITS = 20;

    // enum execution_method
    static final int RUN = 0, CALL = 1, EXEC = 2;
    // enum signal_mode
    static final int REPLACE = 0, ADD = 1, QUEUE = 2, ARRIVE = 3;
    // enum await_mode
    static final int OBSERVE = 0, CONSUME = 1, DEQUEUE = 2, DEPART = 3, PEEK = 4;
    /** As CONSUME, but the edge depends on this run's timing. */
    static final int WAKE_UP = 5;
    // enum stay
    static final int PASSING = 0, SCHEDULING = 1, HIRING = 2, JOINING = 3, WAITING = 4, LOCKING = 5;
    // enum route
    static final int FORKED = 0, POOLED = 1, OWN_THREAD = 2, HANDED_OVER = 3;

    /** What {@link #submit} returns while an outer call is submitting the same task. */
    static final long ALREADY_SUBMITTED = -1;

    /** Stands for the id of an object that has no field for one. */
    static final long UNNUMBERED = Integer.MIN_VALUE;

    private StrandprofRecorder() {}

    static native boolean countsBytecodes();

    static native void counted(long bytecodes);

    static native StrandprofKind study(Class<StrandprofKind> kindClass, Class<?> subject);

    static native long kind(String name, int flags);

    static native String findField(Class<?> type, String name, String signature);

    static native void cannotFollow();

    static native int place(int mark);

    static native long newKey();

    static native long created(long kind, boolean isNeeded);

    static native long submitting();

    static native boolean isRunning(long object);

    static native void follows(long attachment, long source, long otherSource);

    static native long submit(long object, long kind, long executorKind, long executorKey,
        long delayNs, int route, int mark);

    static native long enter(long object, long kind, long ticket, int method, int mark);

    static native long leave(boolean completes);

    static native void pause(int stay, int mark);

    static native void resume(long key, int mode);

    static native long complete(int mark);

    static native void signal(long key, int mode, int mark);

    static native void signalPaused(long key, int mode);

    static native void await(long key, int mode, int mark);

    static native long start(long object, long kind, long endKey, int mark);

    static native void workFor(long executorKind, long executorKey);

    static native void mount(long life);

    static native void unmount();

    static native void endVirtual();

    static native void notifying(Object monitor, int mark);
}
