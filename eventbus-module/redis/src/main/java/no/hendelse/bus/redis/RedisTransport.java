package no.hendelse.bus.redis;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.bridge.Transport;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.SslOptions;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * {@code redis://user:password@host:port/database}. The URL's query names methods of {@link
 * DefaultJedisClientConfig.Builder} that take a text, a number or a truth value.
 */
public final class RedisTransport implements Transport {
    /** The field of an entry that holds the body. */
    static final String BODY = "data";

    /** The bridge's own property in a URL, which names another field for the body of the entries that come in. */
    private static final String BODY_FIELD = "body";

    private static final int PATIENCE_MILLIS = 5000;
    /** The errors of a Redis that is starting, busy, full, or no longer the primary. */
    private static final Pattern PASSING = Pattern.compile(
            "(LOADING|BUSY|OOM|MISCONF|READONLY|UNBLOCKED|MASTERDOWN|NOREPLICAS|TRYAGAIN|ERR max number of clients)\\b");

    @Override
    public String scheme() {
        return "redis";
    }

    @Override
    public int defaultPort(boolean tls) {
        return 6379;
    }

    @Override
    public void check(BrokerUrl url) {
        if (url.servers().size() > 1 || !url.path().matches("\\d{0,4}")) {
            throw new IllegalArgumentException("it must name one server, and after it at most a database's number");
        }
        configuration(url);
    }

    @Override
    public Publisher publisher(BrokerUrl url) throws Exception {
        return new RedisPublisher(connect(url));
    }

    @Override
    public Receiver receiver(BrokerUrl url, String stream, String group) throws Exception {
        Jedis redis = connect(url);
        try {
            return new RedisReceiver(redis, stream, group, url.properties().getOrDefault(BODY_FIELD, BODY));
        } catch (RuntimeException e) {
            redis.close();
            throw explained(e);
        }
    }

    private static Jedis connect(BrokerUrl url) throws GeneralSecurityException, IOException {
        DefaultJedisClientConfig.Builder configuration = configuration(url);
        if (url.tls()) {
            configuration.sslOptions(tls(url));
        }
        try {
            return new Jedis(HostAndPort.from(url.servers().get(0)), configuration.build());
        } catch (RuntimeException e) {
            throw explained(e);
        }
    }

    private static DefaultJedisClientConfig.Builder configuration(BrokerUrl url) {
        DefaultJedisClientConfig.Builder builder = DefaultJedisClientConfig.builder()
                .serverDefaultProtocol()
                .timeoutMillis(PATIENCE_MILLIS)
                .blockingSocketTimeoutMillis(PATIENCE_MILLIS)
                .database(url.path().isEmpty() ? 0 : Integer.parseInt(url.path()));
        // As in redis-cli, a login with no colon is a password.
        url.password().or(url::user).ifPresent(builder::password);
        url.user().filter(user -> url.password().isPresent()).ifPresent(builder::user);
        url.properties().forEach((name, value) -> {
            if (!name.equals(BODY_FIELD)) {
                set(builder, name, value);
            }
        });
        return builder;
    }

    private static void set(DefaultJedisClientConfig.Builder builder, String name, String value) {
        Map<Class<?>, Function<String, Object>> parsers =
                Map.of(String.class, text -> text, int.class, Integer::valueOf, boolean.class, Boolean::valueOf);
        Method setter = Stream.of(builder.getClass().getMethods())
                .filter(method -> method.getName().equalsIgnoreCase(name)
                        && method.getParameterCount() == 1
                        && parsers.containsKey(method.getParameterTypes()[0]))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Jedis has no property " + name));
        try {
            setter.invoke(
                    builder,
                    requireNonNull(parsers.get(setter.getParameterTypes()[0])).apply(value));
        } catch (ReflectiveOperationException | NumberFormatException e) {
            throw new IllegalArgumentException("Jedis does not take that value for " + name, e);
        }
    }

    /** Jedis takes its stores only as files or bytes. */
    private static SslOptions tls(BrokerUrl url) throws GeneralSecurityException, IOException {
        SslOptions.Builder options = SslOptions.builder();
        Optional<KeyStore> trusted = url.trustStore();
        if (trusted.isPresent()) {
            char[] password = "public".toCharArray();
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            trusted.get().store(bytes, password);
            options.truststore(() -> new ByteArrayInputStream(bytes.toByteArray()), password);
        }
        url.keyStore()
                .ifPresent(own ->
                        options.keystore(own.file().toFile(), own.password().toCharArray()));
        return options.build();
    }

    static boolean isRefusal(RuntimeException failure) {
        return failure instanceof JedisDataException
                && !PASSING.matcher(String.valueOf(failure.getMessage())).lookingAt();
    }

    /** What to throw for a failure of the client's. */
    static RuntimeException explained(RuntimeException failure) {
        if (failure instanceof JedisConnectionException) {
            return new IllegalStateException("Redis cannot be reached", failure);
        }
        return isRefusal(failure) ? new Refusal("Redis refuses", failure) : failure;
    }
}
