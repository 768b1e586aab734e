import java.util.stream.LongStream;

final class Sum {
    public static void main(String[] arguments) {
        System.out.println(LongStream.range(0, 100_000_000).parallel().map(n -> n * n % 7).sum());
    }
}
