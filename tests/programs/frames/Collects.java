import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Five tasks in turn, of which only the third does anything: it collects a full heap. */
public final class Collects implements Runnable {
    private static Object[] kept;
    private final int number;

    private Collects(int number) {
        this.number = number;
    }

    @Override
    public void run() {
        for (int round = 0; number == 3 && round < 5; round++) {
            System.gc();
        }
    }

    public static void main(String[] arguments) throws ExecutionException, InterruptedException {
        for (int i = 0; i < 1_000_000; i++) {
            kept = new Object[] {kept};
        }
        ExecutorService pool = Executors.newSingleThreadExecutor();
        for (int number = 1; number <= 5; number++) {
            pool.submit(new Collects(number)).get();
        }
        pool.shutdown();
    }
}
