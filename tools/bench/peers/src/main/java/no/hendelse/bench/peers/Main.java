package no.hendelse.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import no.hendelse.bench.Contestant;
import no.hendelse.bench.Effects;
import no.hendelse.bench.Records;
import no.hendelse.bench.Rows;
import no.hendelse.bench.Workload;

/** One of the other contestants, in a JVM of its own. The arguments are its name, its number of threads and a port. */
public final class Main {
    private static final int CONNECTIONS = 30;
    private static final int BATCH = 50;

    private Main() {}

    public static void main(String[] arguments) throws IOException {
        HikariDataSource database = new HikariDataSource();
        database.setJdbcUrl(System.getenv("HENDELSE_BENCH_DB_URL"));
        database.setUsername(System.getenv("HENDELSE_BENCH_DB_USER"));
        database.setPassword(System.getenv("HENDELSE_BENCH_DB_PASSWORD"));
        database.setMaximumPoolSize(CONNECTIONS);
        int threads = Integer.parseInt(arguments[1]);
        Contestant contestant = switch (arguments[0]) {
            case "modulith" -> Modulith.start(database, threads);
            case "modulith-kafka" -> ModulithKafka.start(database, threads, false);
            case "modulith-kafka-serial" -> ModulithKafka.start(database, threads, true);
            case "gruelbox" -> new Gruelbox(database, threads);
            case "axon" -> new Axon(database, 1, false);
            case "axon-batched" -> new Axon(database, BATCH, false);
            case "axon-lists" -> new Axon(database, BATCH, true);
            case "no-bus" -> new NoBus(database, threads);
            default -> throw new IllegalArgumentException("There is no contestant " + arguments[0]);
        };
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[2])), 0);
        server.createContext("/", exchange -> {
            try (exchange;
                    Effects effects = arguments[0].contains("kafka") ? new Records(Thread::new) : new Rows(database)) {
                byte[] answer = Workload.run(
                                exchange.getRequestURI().getPath().substring(1),
                                contestant,
                                database,
                                effects,
                                Thread::new)
                        .getBytes(UTF_8);
                exchange.sendResponseHeaders(200, answer.length);
                exchange.getResponseBody().write(answer);
            } catch (Exception e) {
                Logger.getGlobal().log(Level.SEVERE, "The run failed", e);
            }
        });
        server.start();
        System.out.println("ready");
        // The launcher holds the other end, so this ends with it, however that ends.
        System.in.transferTo(OutputStream.nullOutputStream());
        System.exit(0);
    }

    /** Its queue is bounded, and holds the producers back when it is full. */
    static ExecutorService pool(int threads, int queue) {
        return new ThreadPoolExecutor(
                threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(queue), (task, pool) -> {
                    try {
                        pool.getQueue().put(task);
                    } catch (InterruptedException e) {
                        throw new RejectedExecutionException(e);
                    }
                });
    }
}
