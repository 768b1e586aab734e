import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RecursiveTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Twelve ways to make and run tasks. Each has classes of its own, so one run shows them all. */
public final class Situations {
    private Situations() {}

    static void runAll(List<Thread> threads) throws InterruptedException {
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    static void finish(ExecutorService pool) throws InterruptedException {
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
    }

    static class Job implements Runnable {
        @Override
        public void run() {}
    }

    static class Sum implements Callable<Integer> {
        @Override
        public Integer call() {
            return 1;
        }
    }

    static final class Stepper extends Thread {
        @Override
        public void run() {
            int sum = 0;
            for (int i = 0; i < 100; i++) {
                sum += i;
            }
        }
    }

    static void runAndJoin() throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            threads.add(new Stepper());
        }
        runAll(threads);
        System.gc();
    }

    static final class Leaf extends Job {}

    static final class Trunk implements Runnable {
        @Override
        public void run() {
            try {
                runAll(List.of(new Thread(new Leaf()), new Thread(new Leaf())));
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    static final class Repeated extends Job {}

    static void repeatedExecution() {
        Runnable job = new Repeated();
        for (int i = 0; i < 100; i++) {
            job.run();
        }
    }

    static final class Distinct extends Job {}

    static final class Resubmitted extends Job {
        @Override
        public void run() {
            super.run();
        }
    }

    static void manySubmissions() throws InterruptedException {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        Runnable again = new Resubmitted();
        for (int i = 0; i < 66; i++) {
            pool.submit(new Distinct()); // submits Distinct
            pool.execute(again);
            pool.submit(again);
        }
        finish(pool);
    }

    static final class NeverRun extends Job {
        NeverRun() {
            this(0);
        }

        NeverRun(int left) {
            if (left > 0) {
                new NeverRun(left - 1);
            }
        }
    }

    static final class Split extends RecursiveTask<Integer> {
        private static final long serialVersionUID = 1;
        private final int size;

        Split(int size) {
            this.size = size;
        }

        @Override
        protected Integer compute() {
            if (size == 16) {
                return size;
            }
            Split left = new Split(size / 2);
            Split right = new Split(size / 2);
            invokeAll(left, right);
            return left.join() + right.join();
        }
    }

    static final class Endless extends Thread {
        final CountDownLatch started = new CountDownLatch(1);

        @Override
        public void run() {
            started.countDown();
            while (true) {
                LockSupport.park();
            }
        }
    }

    static void recursionAmongDaemons() throws InterruptedException {
        System.out.println(new ForkJoinPool(2).invoke(new Split(128)));
        Endless daemon = new Endless();
        daemon.setDaemon(true);
        daemon.start();
        daemon.started.await();
    }

    static final class Spawner implements Executor {
        final List<Thread> threads = new ArrayList<>();

        @Override
        public void execute(Runnable job) {
            threads.add(new Thread(job));
        }
    }

    static final class Delegator implements Executor {
        final ExecutorService pool = Executors.newFixedThreadPool(4);
        int count;

        @Override
        public void execute(Runnable job) {
            if (++count % 2 == 0) {
                pool.submit(job);
            } else {
                pool.execute(() -> job.run());
            }
        }
    }

    static final class Spawned extends Job {}

    static final class Delegated extends Job {}

    static final class Pooled extends Job {}

    static void executorsAndPools() throws InterruptedException {
        Spawner spawner = new Spawner();
        spawner.execute(new Spawned());
        spawner.execute(new Spawned());
        runAll(spawner.threads);
        Delegator delegator = new Delegator();
        for (int i = 0; i < 4; i++) {
            delegator.execute(new Delegated());
            delegator.pool.execute(new Pooled());
            delegator.pool.submit(new Pooled());
        }
        finish(delegator.pool);
    }

    static class Overriding extends Thread {
        @Override
        public void run() {}
    }

    static final class Inheriting extends Overriding {}

    static final class Bare extends Thread {}

    static final class Unstarted extends Thread {}

    static void kindsOfThread() throws InterruptedException {
        new Unstarted();
        Thread plain = new Thread(() -> {}); // a thread's lambda
        runAll(List.of(new Overriding(), new Inheriting(), new Bare(), plain));
    }

    static class Both extends Sum implements Runnable {
        @Override
        public void run() {
            call();
        }
    }

    static final class DeepBoth extends Both {}

    static void runnableAndCallable() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (int i = 0; i < 4; i++) {
            pool.execute(new DeepBoth());
            pool.submit((Callable<Integer>) new DeepBoth());
            pool.submit(() -> 1); // a pool's lambda
        }
        finish(pool);
    }

    static final class AllThree extends RecursiveAction implements Runnable, Callable<Integer> {
        private static final long serialVersionUID = 1;

        @Override
        protected void compute() {
            run();
        }

        @Override
        public void run() {
            call();
        }

        @Override
        public Integer call() {
            return 3;
        }
    }

    static final class Staged extends Job {}

    static final class Cancelled extends Job {}

    interface Defaulting extends Runnable {
        @Override
        default void run() {}
    }

    static final class Defaulted implements Defaulting {}

    static void mixedSubmissions() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(2);
        pool.invoke(new AllThree());
        pool.submit((Callable<Integer>) new AllThree()).get();
        new AllThree().run();
        pool.submit(new Defaulted()).get();
        CompletableFuture.runAsync(new Staged()).join();
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        timer.schedule(new Cancelled(), 1, TimeUnit.DAYS).cancel(false);
        finish(timer);
    }

    static final class Called extends Sum {}

    static final class Shared implements Runnable {
        @Override
        public synchronized void run() {}
    }

    static final class Caller extends Thread {
        private final Runnable shared;

        Caller(Runnable shared) {
            this.shared = shared;
        }

        @Override
        public void run() {
            shared.run();
            for (int i = 0; i < 8; i++) {
                new Called().call();
            }
        }
    }

    static void directCalls() throws InterruptedException {
        Runnable shared = new Shared();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            threads.add(new Caller(shared));
        }
        runAll(threads);
    }

    static final class Trader extends Thread {
        private static final ArrayDeque<Integer> BUFFER = new ArrayDeque<>();
        private final boolean produces;

        Trader(boolean produces) {
            this.produces = produces;
        }

        private void trade() throws InterruptedException {
            synchronized (BUFFER) {
                while (BUFFER.size() == (produces ? 2 : 0)) {
                    BUFFER.wait();
                }
                if (produces) {
                    BUFFER.add(1);
                } else {
                    BUFFER.remove();
                }
                BUFFER.notifyAll();
            }
        }

        @Override
        public void run() {
            try {
                for (int i = 0; i < 20; i++) {
                    trade();
                }
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    static void producersAndConsumers() throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            threads.add(new Trader(i % 2 == 0));
        }
        runAll(threads);
    }

    public static void main(String[] arguments) throws Exception {
        runAndJoin();
        runAll(List.of(new Thread(new Trunk())));
        repeatedExecution();
        manySubmissions();
        new NeverRun();
        new NeverRun(3);
        recursionAmongDaemons();
        executorsAndPools();
        kindsOfThread();
        runnableAndCallable();
        mixedSubmissions();
        directCalls();
        producersAndConsumers();
        System.out.println(Job.class.getDeclaredFields().length + " fields");
    }
}
