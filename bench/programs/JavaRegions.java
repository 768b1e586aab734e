import strandprof.Profiler;
import strandprof.Region;

/** JavaRegions plain|values: prints the nanoseconds that one region takes, once compiled. */
public final class JavaRegions {
    private static final int REGIONS = 500_000;

    private JavaRegions() {}

    private static double round(boolean withValues) {
        long start = System.nanoTime();
        for (int i = 0; i < REGIONS; i++) {
            if (withValues) {
                Region region = Profiler.start("eval", "rule", "binder", "line", i & 63);
                region.finish("cached", i % 2 == 0);
            } else {
                Profiler.start("eval").close();
            }
        }
        return (double) (System.nanoTime() - start) / REGIONS;
    }

    public static void main(String[] arguments) {
        double last = 0;
        for (int i = 0; i < 6; i++) {
            last = round(arguments[0].equals("values"));
        }
        System.out.println(last);
    }
}
