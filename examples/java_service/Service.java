import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * An HTTP service on loopback, and the clients that load it. It has one planted fault: two workers
 * for eight clients, though a request mostly waits for a database. It ends by printing the queue
 * times that it measured itself.
 *
 * <p>Usage: java Service [WORKERS]
 */
public final class Service {
    private static final int CLIENTS = 8;
    private static final int REQUESTS_PER_CLIENT = 30;
    private static final int DATABASE_MILLIS = 10;

    private static final Queue<Long> queuedNanos = new ConcurrentLinkedQueue<>();

    private static final class Request implements Runnable {
        private final Runnable exchange;
        private final long submittedNanos = System.nanoTime();

        Request(Runnable exchange) {
            this.exchange = exchange;
        }

        @Override
        public void run() {
            queuedNanos.add(System.nanoTime() - submittedNanos);
            exchange.run();
        }
    }

    private Service() {}

    private static void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Thread.sleep(DATABASE_MILLIS);
            exchange.sendResponseHeaders(204, -1);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private static void sendRequests(InetSocketAddress server) {
        byte[] request = "GET / HTTP/1.0\r\n\r\n".getBytes(StandardCharsets.US_ASCII);
        for (int i = 0; i < REQUESTS_PER_CLIENT; i++) {
            try (Socket socket = new Socket(server.getAddress(), server.getPort())) {
                socket.getOutputStream().write(request);
                socket.getInputStream().readAllBytes();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    private static void load(InetSocketAddress server) throws InterruptedException {
        List<Thread> clients = new ArrayList<>();
        for (int i = 0; i < CLIENTS; i++) {
            clients.add(new Thread(() -> sendRequests(server), "client-" + i));
        }
        clients.forEach(Thread::start);
        for (Thread client : clients) {
            client.join();
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int workers = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 2;
        ExecutorService pool = Executors.newFixedThreadPool(workers);
        HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(exchange -> pool.execute(new Request(exchange)));
        server.createContext("/", Service::answer);
        server.start();
        load(server.getAddress());
        server.stop(0);
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);

        long[] sorted = queuedNanos.stream().mapToLong(Long::longValue).sorted().toArray();
        System.out.printf("requests %d, queued ns: median %d, 99th percentile %d, maximum %d%n",
            sorted.length, sorted[sorted.length / 2], sorted[sorted.length * 99 / 100],
            sorted[sorted.length - 1]);
    }
}
