import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Time that is no work, and ways to end. */
public final class Troubles {
    private static final Object MONITOR = new Object();
    private static final ReentrantLock LOCK = new ReentrantLock();

    private Troubles() {}

    static void awaitState(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) {
            Thread.sleep(1);
        }
        // The state changes before the agent hears of the wait.
        Thread.sleep(400);
    }

    static void enterMonitor() {
        synchronized (MONITOR) { // waits for the monitor
            MONITOR.hashCode();
        }
    }

    static void takeLock() {
        LOCK.lock(); // waits for the lock
        LOCK.unlock();
    }

    static void contend() throws InterruptedException {
        Thread first = new Thread(Troubles::enterMonitor);
        synchronized (MONITOR) {
            first.start();
            awaitState(first, Thread.State.BLOCKED);
        }
        Thread second = new Thread(Troubles::takeLock);
        LOCK.lock();
        second.start();
        awaitState(second, Thread.State.WAITING);
        LOCK.unlock();
        first.join();
        second.join();
    }

    static final class Parker implements Runnable {
        @Override
        public void run() {
            LockSupport.parkNanos(200_000_000);
        }
    }

    static void collect() {
        List<Object> live = new ArrayList<>();
        for (int i = 0; i < 500_000; i++) {
            live.add(new Object());
        }
        for (int i = 0; i < 8; i++) {
            System.gc();
        }
        System.out.println(live.size());
    }

    static final class Bottomless implements Runnable {
        @Override
        public void run() {
            new Bottomless().run();
        }
    }

    static final class Thrower implements Runnable {
        @Override
        public void run() {
            throw new IllegalStateException("as planned");
        }
    }

    public static void main(String[] names) throws InterruptedException {
        for (String name : names) {
            switch (name) {
                case "contend" -> contend();
                case "park" -> new Parker().run();
                case "collect" -> collect();
                case "overflow" -> {
                    try {
                        new Bottomless().run();
                    } catch (StackOverflowError e) {
                        System.out.println("overflowed");
                    }
                }
                case "throw" -> {
                    ExecutorService pool = Executors.newSingleThreadExecutor();
                    pool.execute(new Thrower());
                    pool.shutdown();
                    pool.awaitTermination(1, TimeUnit.MINUTES);
                }
                default -> {
                    Runnable exit = () -> System.exit(7);
                    exit.run();
                }
            }
        }
    }
}
