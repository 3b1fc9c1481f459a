package no.hendelse.launcher.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.json.JsonMapper;

/** A provider's JSON API on loopback. Its webhooks wait until they are taken, so that whoever plays it decides when and how often they come. */
public abstract class StandIn implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final BlockingQueue<String> webhooks = new LinkedBlockingQueue<>();
    private volatile Network network = Network.SOUND;

    public record Request(String method, URI uri, Headers headers, String body) {
        public String header(String name) {
            return requireNonNullElse(headers.getFirst(name), "");
        }

        /** Such as {@code POST /v1/refunds}. */
        public String line() {
            return method + " " + uri.getPath();
        }
    }

    public record Answer(int status, Object body, Map<String, String> headers) {
        public Answer(int status, Object body) {
            this(status, body, Map.of());
        }
    }

    /** What lies between the caller and the provider. It may answer instead, or lose the provider's answer. */
    public interface Network {
        Network SOUND = (request, provider) -> provider.get();

        Answer carry(Request request, Supplier<Answer> provider) throws InterruptedException;
    }

    protected StandIn() throws IOException {
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    protected abstract Answer answer(Request request);

    protected final void announce(String webhook) {
        webhooks.add(webhook);
    }

    /** The bodies of the webhooks since the last call, oldest first. */
    public List<String> takeWebhooks() {
        List<String> taken = new ArrayList<>();
        webhooks.drainTo(taken);
        return taken;
    }

    public void use(Network between) {
        network = between;
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            Answer answer = network.carry(request, () -> answer(request));
            byte[] body = JsonMapper.shared().writeValueAsBytes(answer.body());
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            answer.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(answer.status(), body.length);
            exchange.getResponseBody().write(body);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public static byte[] hmac(String secret, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
