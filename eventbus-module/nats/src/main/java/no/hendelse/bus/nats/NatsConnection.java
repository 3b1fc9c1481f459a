package no.hendelse.bus.nats;

import static java.util.Objects.requireNonNullElse;

import io.nats.client.AuthenticationException;
import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.JetStream;
import io.nats.client.JetStreamManagement;
import io.nats.client.JetStreamOptions;
import io.nats.client.Nats;
import io.nats.client.Options;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.TimeoutException;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Refusal;
import org.jspecify.annotations.Nullable;

/** A connection that does not reconnect by itself. The client tells a listener what has gone wrong, and not its caller. */
final class NatsConnection implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(5);

    /** The bridge's own property in a URL, for a stream behind a leaf node. */
    private static final String DOMAIN = "domain";

    private final JetStreamOptions api;
    private final Connection connection;
    private volatile @Nullable String denial;
    private volatile @Nullable Exception lastFailure;

    /** @param withHeaders with false, the server takes the headers off all that it delivers */
    NatsConnection(BrokerUrl url, boolean withHeaders)
            throws IOException, GeneralSecurityException, InterruptedException {
        api = JetStreamOptions.builder()
                .domain(url.properties().get(DOMAIN))
                .requestTimeout(PATIENCE)
                .build();
        try {
            connection = Nats.connect(
                    withHeaders
                            ? options(url).build()
                            : options(url).noHeaders().noNoResponders().build());
        } catch (AuthenticationException e) {
            throw new Refusal("NATS refuses the login", e);
        } catch (IOException e) {
            throw new IOException("NATS cannot be reached", requireNonNullElse(lastFailure, e));
        }
    }

    private Options.Builder options(BrokerUrl url) throws IOException, GeneralSecurityException {
        Options.Builder options = new Options.Builder()
                .servers(url.servers().stream()
                        .map(server -> (url.tls() ? "tls://" : "nats://") + server)
                        .toArray(String[]::new))
                .connectionName("hendelse")
                .connectionTimeout(PATIENCE)
                .pingInterval(PATIENCE)
                // The other modes connect by address, and the certificate has the name.
                .hostnameResolveMode(Options.HostnameResolveMode.HappyEyeballs)
                .errorListener(new ErrorListener() {
                    @Override
                    public void errorOccurred(Connection from, String error) {
                        if (error.toLowerCase(Locale.ROOT).contains("permissions violation")) {
                            denial = error;
                        }
                    }

                    @Override
                    public void exceptionOccurred(Connection from, Exception failure) {
                        lastFailure = failure;
                    }
                });
        if (url.password().isPresent()) {
            options.userInfo(url.user().orElse(""), url.password().get());
        } else {
            url.user().ifPresent(token -> options.token(token.toCharArray()));
        }
        Properties properties = new Properties();
        properties.putAll(url.properties());
        if (url.tls()) {
            options.sslContext(NameCheck.context(url));
        }
        return options.properties(properties).noReconnect();
    }

    JetStream streams() throws IOException {
        return connection.jetStream(api);
    }

    JetStreamManagement management() throws IOException {
        return connection.jetStreamManagement(api);
    }

    /** For the calls to JetStream that the client would make with headers. */
    Connection core() {
        return connection;
    }

    /** The subject of a call to JetStream, such as {@code STREAM.MSG.GET.orders}. */
    String subjectOf(String call) {
        return api.getPrefix() + call;
    }

    void ping() throws IOException {
        try {
            connection.flush(PATIENCE);
        } catch (TimeoutException e) {
            throw new IOException("NATS does not answer", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }

    /** For a request that has had no answer, which is all that a client sees of a subject that it may not use. */
    void refuseIfDenied() {
        String reason = denial;
        if (reason != null) {
            throw new Refusal("NATS refuses: " + reason);
        }
    }

    @Override
    public void close() throws InterruptedException {
        connection.close();
    }
}
