import java.math.BigInteger;
import java.util.stream.IntStream;

public final class Streams {
    private Streams() {}

    public static void main(String[] arguments) {
        System.out.println(IntStream.range(0, 100_000)
                               .parallel()
                               .filter(n -> BigInteger.valueOf(n).isProbablePrime(40))
                               .count());
    }
}
