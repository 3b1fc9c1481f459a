package no.hendelse.bus.endpoints;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import no.hendelse.http.Networks;
import org.junit.jupiter.api.Test;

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
}
