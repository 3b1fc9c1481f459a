package no.hendelse.bus.endpoints;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import no.hendelse.http.Networks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Against a receiver of its own on loopback. */
class CourierTest {
    private static final Reach LOOPBACK = new Reach(Networks.parse("127.0.0.1"));
    private static final Duration LONG = Duration.ofMinutes(1);

    private final AtomicInteger requests = new AtomicInteger();

    private Courier.Answer post(Reach reach, Duration timeout, HttpHandler receiver) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            try (exchange) {
                receiver.handle(exchange);
            }
        });
        server.start();
        try (Courier courier = new Courier(reach, timeout, Thread::new)) {
            return courier.post(
                    URI.create("http://localhost:" + server.getAddress().getPort()),
                    "1",
                    "application/json",
                    "{}",
                    List.of("whsec_AAAA"));
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aNameThatResolvesToAnAddressOutOfReachGetsNoRequest() throws IOException {
        assertThat(post(new Reach(Networks.NONE), LONG, exchange -> exchange.sendResponseHeaders(204, -1))
                        .reply())
                .contains("HENDELSE_ENDPOINT_ALLOWED_NETWORKS");
        assertThat(requests).hasValue(0);
    }

    @Test
    void aRedirectIsNotFollowedAndRetryAfterMayBeADate() throws IOException {
        Courier.Answer answer = post(LOOPBACK, LONG, exchange -> {
            exchange.getResponseHeaders().set("Location", "/elsewhere");
            exchange.getResponseHeaders().set("Retry-After", "Tue, 31 Dec 2999 23:59:59 GMT");
            exchange.sendResponseHeaders(307, -1);
        });

        assertThat(answer.status()).isEqualTo(307);
        assertThat(answer.retryAfter()).contains(Duration.ofDays(1));
        assertThat(requests).hasValue(1);
    }

    @Test
    void ofAnEndlessReplyOnlyTheStartIsRead() throws IOException {
        Courier.Answer answer = post(LOOPBACK, LONG, exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write('x');
            }
        });

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.reply()).hasSize(1024);
        assertThat(answer.millis()).isLessThan(LONG.toMillis());
    }

    /** Each connection answers its first request with this text and, after its second, closes with no answer. */
    private List<Courier.Answer> postTwiceTo(String reply) throws IOException {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
                Courier courier = new Courier(LOOPBACK, LONG, Thread::new)) {
            Future<?> unused = threads.submit(() -> {
                while (true) {
                    try (Socket client = server.accept()) {
                        skipRequest(client);
                        client.getOutputStream()
                                .write(reply.replace("\n", "\r\n").getBytes(ISO_8859_1));
                        if (!reply.endsWith("cut")) {
                            skipRequest(client);
                        }
                    } catch (SocketException reset) {
                        if (server.isClosed()) {
                            return true;
                        }
                    }
                }
            });
            URI url = URI.create("http://localhost:" + server.getLocalPort());
            return Stream.generate(() -> courier.post(url, "1", "application/json", "{}", List.of("whsec_AAAA")))
                    .limit(2)
                    .toList();
        } finally {
            threads.shutdown();
        }
    }

    private static void skipRequest(Socket client) {
        try {
            int next;
            do {
                next = client.getInputStream().read();
            } while (next >= 0 && next != '}');
        } catch (IOException closed) {
            // The courier has given up the connection.
        }
    }

    static Stream<String> successes() {
        String ok = "HTTP/1.1 200 OK\n";
        String empty = "Content-Length: 0\n\n";
        return Stream.of(
                ok + empty,
                ok + "Content-Security-Policy: " + "a".repeat(9000) + "\n" + empty,
                ok + "Link: " + "a".repeat(200_000) + "\n" + empty,
                ok + "Set-Cookie: a=b\n".repeat(1000) + empty,
                "HTTP/1.1 100 Continue\n\nHTTP/1.1 103 Early Hints\nLink: </a>\n\n" + ok + empty,
                ok + "Odd Name : a\n folded\nno colon\n" + empty,
                ok + "Content-Length: 2\nContent-Length: 3\n\nok",
                ok + "Transfer-Encoding: gzip, chunked\n\n0\n\n",
                ok + "Transfer-Encoding: chunked\n\nff\ncut",
                ok + "Content-Length: 100\n\ncut",
                ok + "Server: cut",
                "HTTP/1.0 200\n\ncut");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("successes")
    void aSuccessCountsWhateverFollowsItAndAKeptConnectionThatClosesCostsNothing(String reply) throws IOException {
        assertThat(postTwiceTo(reply)).extracting(Courier.Answer::status).containsExactly(200, 200);
    }

    @Test
    void aNewConnectionThatEndsWithNoStatusIsAFailure() throws IOException {
        assertThat(postTwiceTo("HTTP/1.1 100 Continue\n\ncut")).allMatch(answer -> answer.status() == null);
    }
}
