package no.hendelse.bench;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** The same work for every contestant, inside its own JVM: the producers, the rows, the clock and the check. */
public final class Workload {
    public static final List<String> SUBSCRIBERS = List.of("a", "b", "c");

    private static final int PRODUCERS = 8;
    private static final String FILLER = "x".repeat(260);
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private static final String TABLES = """
            create table if not exists orders (id int primary key, key text, filler text);
            create table if not exists effects (seq bigint generated always as identity primary key, subscriber text, key text, id int);
            truncate orders, effects""";

    private static volatile Clocks clocks = new Clocks(0, 0);

    private static final class Clocks {
        final AtomicLongArray committing;
        final Queue<Long> producerNanos = new ConcurrentLinkedQueue<>();
        final Queue<Long> latencyNanos = new ConcurrentLinkedQueue<>();
        final CountDownLatch unhandled;

        Clocks(int events, int deliveries) {
            committing = new AtomicLongArray(events);
            unhandled = new CountDownLatch(deliveries);
        }
    }

    private Workload() {}

    public static void place(Connection connection, Order order) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("insert into orders values (?, ?, ?)")) {
            insert.setInt(1, order.id());
            insert.setString(2, order.key());
            insert.setString(3, order.filler());
            insert.executeUpdate();
        }
    }

    public static void committing(Order order) {
        clocks.committing.set(order.id(), System.nanoTime());
    }

    /** Returns what to run when the handler's transaction has committed. */
    public static Runnable handle(Connection connection, String subscriber, Order order) throws SQLException {
        try (PreparedStatement insert =
                connection.prepareStatement("insert into effects (subscriber, key, id) values (?, ?, ?)")) {
            insert.setString(1, subscriber);
            insert.setString(2, order.key());
            insert.setInt(3, order.id());
            insert.executeUpdate();
        }
        return () -> arrived(order.id());
    }

    /** The same for several orders, with one statement. */
    public static Runnable handleAll(Connection connection, String subscriber, List<Order> orders) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement(
                "insert into effects (subscriber, key, id) select ?, * from unnest(?::text[], ?::int[])")) {
            insert.setString(1, subscriber);
            insert.setObject(2, orders.stream().map(Order::key).toArray(String[]::new));
            insert.setObject(3, orders.stream().mapToInt(Order::id).toArray());
            insert.executeUpdate();
        }
        return () -> orders.forEach(order -> arrived(order.id()));
    }

    static void arrived(int order) {
        Clocks running = clocks;
        running.latencyNanos.add(System.nanoTime() - running.committing.get(order));
        running.unhandled.countDown();
    }

    /**
     * Makes one run, and answers with its figures as JSON.
     *
     * @param request {@code EVENTS/KEYS/RATE}, where a rate of 0 events a second means as fast as they commit
     */
    public static String run(
            String request, Contestant contestant, DataSource database, Effects effects, ThreadFactory threads)
            throws Exception {
        int[] asked = Stream.of(request.split("/")).mapToInt(Integer::parseInt).toArray();
        int events = asked[0];
        try (Connection connection = database.getConnection();
                Statement sql = connection.createStatement()) {
            sql.execute(TABLES);
        }
        Clocks running = new Clocks(events, events * effects.perEvent());
        clocks = running;
        long began = System.nanoTime();
        List<FutureTask<Boolean>> producers = IntStream.range(0, PRODUCERS)
                .mapToObj(producer ->
                        new FutureTask<>(() -> produce(contestant, producer, events, asked[1], asked[2], began)))
                .toList();
        producers.forEach(producer -> threads.newThread(producer).start());
        for (FutureTask<Boolean> producer : producers) {
            producer.get();
        }
        if (!running.unhandled.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new IllegalStateException(running.unhandled.getCount() + " deliveries never came");
        }
        double seconds = (System.nanoTime() - began) / 1e9;
        return String.format(
                Locale.ROOT,
                "{\"deliveries\":%d,\"deliveriesPerSecond\":%f,\"p50Millis\":%f,\"p99Millis\":%f,\"producerMillis\":%f,\"orderViolations\":%d}",
                events * effects.perEvent(),
                events * effects.perEvent() / seconds,
                millis(running.latencyNanos, 0.5),
                millis(running.latencyNanos, 0.99),
                millis(running.producerNanos, 0.5),
                effects.outOfOrder(events));
    }

    /** A key belongs to one producer, so its order is that of its ids. */
    private static boolean produce(Contestant contestant, int producer, int events, int keys, int rate, long began)
            throws Exception {
        for (int id = 0; id < events; id++) {
            if (id % keys % PRODUCERS == producer) {
                if (rate > 0) {
                    TimeUnit.NANOSECONDS.sleep(began + id * 1_000_000_000L / rate - System.nanoTime());
                }
                long start = System.nanoTime();
                contestant.produce(new Order(id, "key-" + id % keys, FILLER));
                clocks.producerNanos.add(System.nanoTime() - start);
            }
        }
        return true;
    }

    private static double millis(Collection<Long> nanos, double quantile) {
        return nanos.stream()
                        .sorted()
                        .skip((long) (nanos.size() * quantile))
                        .findFirst()
                        .orElseThrow()
                / 1e6;
    }
}
