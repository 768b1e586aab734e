import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import strandprof.Profiler;

/** Regions that sleep in the middle, in virtual threads where the JDK has them. */
public final class Napping {
    private Napping() {}

    public static void main(String[] arguments) throws Exception {
        String factory = Runtime.version().feature() >= 21 ? "newVirtualThreadPerTaskExecutor"
                                                           : "newCachedThreadPool";
        ExecutorService pool = (ExecutorService) Executors.class.getMethod(factory).invoke(null);
        for (int i = 0; i < 20; i++) {
            pool.submit(() -> {
                Profiler.wrapAction("nap", () -> Thread.sleep(5));
                return null;
            });
        }
        pool.shutdown();
        pool.awaitTermination(1, java.util.concurrent.TimeUnit.MINUTES);
        Thread.sleep(350);
    }
}
