package strandprof.agent;

import static strandprof.agent.Hook.task;

/** Where the hooks go in the JDK, and in Scala's copy of its fork/join classes. */
final class LibraryHooks {
    private static final String CONCURRENT = "java/util/concurrent/";
    private static final String SCALA = "scala/concurrent/forkjoin/";
    private static final String HOOKED = " java/lang/Thread java/lang/VirtualThread"
        + " jdk/internal/reflect/Reflection ForkJoinTask CountedCompleter ForkJoinPool FutureTask"
        + " Executors$RunnableAdapter ThreadPoolExecutor ScheduledThreadPoolExecutor"
        + " ThreadPerTaskExecutor CompletableFuture CompletableFuture$ CountDownLatch"
        + " CyclicBarrier ArrayBlockingQueue LinkedBlockingQueue locks/LockSupport ";

    private static final Hook LEAVE = task("leave");
    private static final Hook RESUME = Hook.wait("resume");
    private static final Hook WAITING = Hook.wait("waiting");

    private final Method method;

    private LibraryHooks(Method method) {
        this.method = method;
    }

    private static String shortName(String name) {
        if (name.startsWith(CONCURRENT + "CompletableFuture$")) {
            return "CompletableFuture$";
        }
        return name.startsWith(CONCURRENT) ? name.substring(CONCURRENT.length())
            : name.startsWith(SCALA)       ? name.substring(SCALA.length())
            : name.contains("/")           ? name
                                           : "/";
    }

    static boolean covers(String className) {
        return HOOKED.contains(" " + shortName(className) + " ");
    }

    static void add(Method method) {
        new LibraryHooks(method).add();
    }

    /** Whether the method has one of these names, which have spaces between them. */
    private boolean is(String names) {
        return (" " + names + " ").contains(" " + method.node.name + " ");
    }

    private boolean takes(String descriptorStart) {
        return method.node.desc.startsWith("(" + descriptorStart);
    }

    private void around(String names, Hook enter, Hook leave) {
        if (is(names)) {
            method.around(enter, leave);
        }
    }

    private void atEntry(String names, Hook hook) {
        if (is(names)) {
            method.atEntry(hook.code());
        }
    }

    private void atReturns(String names, Hook hook) {
        if (is(names)) {
            method.atReturns(hook);
        }
    }

    private void add() {
        switch (shortName(method.owner.name)) {
        case "java/lang/Thread":
            thread();
            break;
        case "java/lang/VirtualThread":
            virtualThread();
            break;
        case "ForkJoinTask":
            forkJoinTask();
            break;
        case "ForkJoinPool":
            forkJoinPool();
            break;
        case "FutureTask":
            futureTask();
            break;
        case "ThreadPoolExecutor":
            threadPool();
            break;
        case "ThreadPerTaskExecutor":
            threadPerTask();
            break;
        case "CompletableFuture":
            completableFuture();
            break;
        case "CompletableFuture$":
            stage();
            break;
        case "locks/LockSupport":
            lockSupport();
            break;
        case "Executors$RunnableAdapter":
            around("call", task("call", 0), LEAVE);
            break;
        case "ScheduledThreadPoolExecutor":
            around("delayedExecute reExecutePeriodic", task("schedule", 0, 1), RESUME);
            break;
        case "CyclicBarrier":
            around("dowait", Hook.wait("arrive", 0), Hook.wait("depart", 0));
            break;
        case "CountDownLatch":
            atEntry("countDown", Hook.wait("countDown", 0));
            around("await", WAITING, Hook.wait("opened", 0));
            break;
        case "ArrayBlockingQueue":
        case "LinkedBlockingQueue":
            atEntry("enqueue", Hook.wait("enqueue", 0));
            atReturns("dequeue", Hook.wait("dequeued", 0));
            break;
        case "CountedCompleter":
            if (is("tryComplete propagateCompletion firstComplete"
                    + " decrementPendingCountUnlessZero")) {
                Edit.afterPendingReads(method);
            }
            break;
        default:
            if (is("filterFields")) {
                Edit.filterFields(method);
            }
            break;
        }
    }

    private void thread() {
        atReturns("<init>", task("created", 0));
        around("start", task("start", 0), RESUME);
        around("join", WAITING, Hook.wait("joinedThread", 0));
        if (is("runWith")) {
            method.atReturns(task("ran", 0));
            method.atThrow(task("ran", 0).code(), "java/lang/Object");
        }
    }

    private void virtualThread() {
        if (takes("L")) {
            around("start", task("start", 0), RESUME);
        }
        atReturns("mount", task("mount", 0));
        atEntry("unmount", task("unmount"));
    }

    private void forkJoinTask() {
        if (is("doExec")) {
            Edit.aroundExec(method);
        }
        if (is("join get invokeAll quietlyJoin quietlyJoinUninterruptibly isDone resultNow"
                + " isCompletedNormally quietlyJoinPoolInvokeAllTask")) {
            Edit.afterLooks(method, "status");
        }
        atReturns("<init>", task("created", 0));
        around("fork", task("fork", 0), RESUME);
        around("awaitDone doJoin externalAwaitDone externalInterruptibleAwaitDone",
            Hook.wait("joining"), Hook.wait("joined", 0));
        atEntry("setDone trySetThrown setCompletion", Hook.wait("completing", 0));
        atEntry("reinitialize", Hook.wait("forgetOutcome", 0));
    }

    private void forkJoinPool() {
        around(method.owner.name.startsWith(SCALA) ? "externalPush" : "externalSubmit poolSubmit",
            task("submit", 0, takes("Z") ? 2 : 1), RESUME);
        around("scheduleDelayedTask", task("schedule", 0, 1), RESUME);
        around("runWorker", task("workFor", 0), RESUME);
        around("awaitTermination awaitQuiescence close", WAITING, Hook.wait("opened", 0));
    }

    private void futureTask() {
        if (is("get isDone resultNow")) {
            Edit.afterLooks(method, "state");
        }
        around("run runAndReset", task("run", 0), LEAVE);
        around("awaitDone", WAITING, Hook.wait("joined", 0));
        atEntry("set setException", Hook.wait("completing", 0));
    }

    private void threadPool() {
        if (is("runWorker")) {
            Edit.replaceRun(method);
        }
        around("execute", task("submit", 0, 1), RESUME);
        around("addWorker", task("hire"), RESUME);
        around("runWorker", task("workFor", 0), RESUME);
        around("awaitTermination", WAITING, Hook.wait("opened", 0));
    }

    private void threadPerTask() {
        if (is("execute") || takes("L" + CONCURRENT + "Callable;")) {
            around("execute submit", task("giveThread", 0, 1), RESUME);
        }
        atEntry("taskComplete", Hook.wait("countDown", 0));
        around("awaitTermination", WAITING, Hook.wait("opened", 0));
    }

    private void completableFuture() {
        if (!is("<init> unipush bipush orpush postComplete postFire cleanStack toString")) {
            Edit.afterLooks(method, "result");
            Edit.beforeResultWrites(method);
        }
        around("waitingGet timedGet", WAITING, Hook.wait("joined", 0));
        atEntry("internalComplete completeNull completeValue completeThrowable completeRelay",
            Hook.wait("completing", 0));
    }

    private void stage() {
        if (is("tryFire")) {
            Edit.afterLooks(method, "result");
        }
        if (method.owner.name.endsWith("$UniCompletion")) {
            atReturns("<init>", Hook.wait("attached", 0, 1));
        }
        if (method.owner.name.endsWith("$ThreadPerTaskExecutor")) {
            around("execute", task("giveThread", 0, 1), RESUME);
        }
        if (method.owner.superName.equals(CONCURRENT + "ForkJoinTask")) {
            around("run", task("run", 0), LEAVE);
        }
    }

    private void lockSupport() {
        around("park parkNanos parkUntil", takes("L") ? Hook.wait("parkOn", 0) : Hook.wait("park"),
            Hook.wait("unparked"));
        around("unpark", Hook.wait("unpark", 0), RESUME);
    }
}
