import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Graphs of known work and span, in millions of bytecodes, one after another. A missing edge lets
 * the next shape overlap, and shortens the span; an extra one lengthens it.
 */
public final class Shapes {
    private Shapes() {}

    interface Step {
        void take() throws Exception;
    }

    /** Five bytecodes a round. */
    static int spend(int millions) {
        int left = millions * 200_000;
        do {
            left--;
            left += 0;
            left += 0;
        } while (left > 0);
        return millions;
    }

    static Runnable unchecked(Step step) {
        return () -> {
            try {
                step.take();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        };
    }

    static final class Tree extends RecursiveAction {
        private static final long serialVersionUID = 1;
        private final int depth;

        Tree(int depth) {
            this.depth = depth;
        }

        @Override
        protected void compute() {
            spend(1);
            if (depth > 0) {
                Tree left = new Tree(depth - 1);
                left.fork();
                new Tree(depth - 1).invoke();
                left.join();
            }
        }
    }

    /** Work 15, span 4. */
    static void forkJoin() {
        new ForkJoinPool(2).invoke(new Tree(3));
    }

    /** Work 6, span 3. */
    static void threads() throws Exception {
        Thread other = new Thread(() -> spend(3));
        other.start();
        spend(1);
        spend(2);
        other.join();
    }

    /** Work 9, span 6: one future has two waiters, and another fails. */
    static void futures(ExecutorService pool) throws Exception {
        Future<Integer> shared = pool.submit(() -> spend(3));
        List<Callable<Integer>> users = List.of(() -> spend(shared.get() - 1), () -> {
            throw new IllegalStateException("" + spend(shared.get()));
        }, () -> spend(1));
        pool.invokeAll(users);
    }

    /** Work 5, span 2. */
    static void latch(ExecutorService pool) throws Exception {
        CountDownLatch done = new CountDownLatch(3);
        for (int size : new int[] {2, 2, 1}) {
            pool.execute(() -> {
                spend(size);
                done.countDown();
            });
        }
        done.await();
    }

    /** Work 9, span 7. */
    static void stages(ExecutorService pool) {
        CompletableFuture<Integer> source = CompletableFuture.supplyAsync(() -> spend(1), pool);
        CompletableFuture<Integer> slow = source.thenApplyAsync(x -> spend(4), pool);
        CompletableFuture<Integer> quick = source.thenApplyAsync(x -> spend(2), pool);
        CompletableFuture.allOf(slow.thenCombineAsync(quick, (x, y) -> spend(2), pool)).join();
    }

    /**
     * Work 7, span 5: the quick stage ends while the source's thread is held up, and so it is the
     * quick one's thread that submits the slow one.
     */
    static void helpedStages(ExecutorService pool) {
        CompletableFuture<Integer> source = new CompletableFuture<>();
        CompletableFuture<Integer> slow = source.thenApplyAsync(x -> spend(4), pool);
        CompletableFuture<Integer> quick = source.thenApplyAsync(x -> spend(2), stage -> {
            pool.execute(stage);
            while (!slow.isDone()) {
                LockSupport.parkNanos(1_000_000);
            }
        });
        source.complete(spend(1));
        quick.join();
    }

    /** Work 8, span 1: there are as many pieces as elements. */
    static void stream() {
        new ForkJoinPool(2)
            .submit(() -> IntStream.range(0, 8).parallel().map(x -> spend(1)).sum())
            .join();
    }

    /** Work 6, span 4. */
    static void barrier() throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(2);
        Thread other = new Thread(unchecked(() -> {
            spend(2);
            barrier.await();
            spend(1);
        }));
        other.start();
        spend(1);
        barrier.await();
        spend(2);
        other.join();
    }

    /** Work 3, span 3. */
    static void queue() throws Exception {
        LinkedBlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        new Thread(() -> queue.add(spend(2))).start();
        spend(queue.take() - 1);
    }

    /** Work 4, span 2. */
    static void termination(ExecutorService pool) throws Exception {
        pool.execute(() -> spend(2));
        pool.execute(() -> spend(2));
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
    }

    /** Work 40, span 2, of tasks that leave their carriers midway. */
    static void virtualThreads() throws Exception {
        ExecutorService pool =
            (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor")
                .invoke(null);
        List<Future<Integer>> results = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            results.add(pool.submit(() -> {
                spend(1);
                Thread.sleep(1);
                return spend(1);
            }));
        }
        for (Future<Integer> result : results) {
            result.get();
        }
    }

    public static void main(String[] names) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        for (String name : names) {
            switch (name) {
                case "forkJoin" -> forkJoin();
                case "threads" -> threads();
                case "futures" -> futures(pool);
                case "latch" -> latch(pool);
                case "stages" -> stages(pool);
                case "helpedStages" -> helpedStages(pool);
                case "stream" -> stream();
                case "barrier" -> barrier();
                case "queue" -> queue();
                case "termination" -> termination(pool);
                default -> virtualThreads();
            }
            spend(1);
        }
        pool.shutdown();
    }
}
