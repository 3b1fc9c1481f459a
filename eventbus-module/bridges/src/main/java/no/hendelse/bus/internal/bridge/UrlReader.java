package no.hendelse.bus.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Transport;
import no.hendelse.bus.support.Setting;

/** Reads a bridge's URL, login and certificates. No refusal quotes the URL, which may hold a password. */
final class UrlReader {
    /** Not {@link java.net.URI}, which takes neither several servers nor the spaces in a client's properties. */
    private static final Pattern URL = Pattern.compile(
            "(?<scheme>[A-Za-z][A-Za-z0-9+]*)://(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?(?<servers>[^/?@]+)(?:/(?<path>[^?@]*))?(?:\\?(?<query>.*))?",
            Pattern.DOTALL);

    private static final Pattern SERVER = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?");
    private static final Map<String, String> ARTIFACTS =
            Map.of("kafka", "kafka", "amqp", "rabbitmq", "nats", "nats", "redis", "redis", "artemis", "artemis");

    private final Function<String, Setting> settings;
    private final Setting setting;
    private final Matcher parts;
    private final String scheme;
    private final Transport transport;

    UrlReader(Function<String, Setting> settings) {
        this.settings = settings;
        this.setting = settings.apply("url");
        this.parts = URL.matcher(setting.require());
        if (!parts.matches()) {
            throw malformed();
        }
        // NATS's own name for it.
        this.scheme = parts.group("scheme").toLowerCase(Locale.ROOT).replaceFirst("^tls$", "nats+tls");
        this.transport = ServiceLoader.load(Transport.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(found -> isSchemeOf(found.scheme()))
                .findFirst()
                .orElseThrow(this::noTransport);
    }

    private boolean isSchemeOf(String broker) {
        return scheme.matches(Pattern.quote(broker) + "(s|\\+tls|\\+ssl)?");
    }

    private IllegalStateException noTransport() {
        return setting.invalid("begins with " + scheme + "://, and the WAR has no client for that. "
                + ARTIFACTS.keySet().stream()
                        .filter(this::isSchemeOf)
                        .map(known -> "Add the dependency no.hendelse:hendelse-" + ARTIFACTS.get(known))
                        .findFirst()
                        .orElse("Hendelse has them for " + String.join(", ", new TreeSet<>(ARTIFACTS.keySet()))));
    }

    private IllegalStateException malformed() {
        return setting.invalid("must be a URL such as kafka://host:9092 or amqps://user:password@host/vhost?name=value."
                + " In a password, write / as %2F, ? as %3F and % as %25");
    }

    Transport transport() {
        return transport;
    }

    BrokerUrl read() {
        BrokerUrl url = new BrokerUrl(
                transport.scheme(),
                !scheme.equals(transport.scheme()),
                Stream.of(parts.group("servers").split(",", -1))
                        .map(this::server)
                        .toList(),
                part("path").orElse(""),
                settings.apply("user").find().or(() -> part("user")),
                settings.apply("password").find().or(() -> part("password")),
                properties(),
                settings.apply("ca.file").find().map(Path::of),
                settings.apply("key.store")
                        .find()
                        .map(file -> new BrokerUrl.OwnKey(
                                Path.of(file),
                                settings.apply("key.store.password").require())));
        checkTrusted(url);
        checkOwnKey(url);
        setting.find(text -> {
            transport.check(url);
            return text;
        });
        return url;
    }

    private void checkTrusted(BrokerUrl url) {
        Setting file = settings.apply("ca.file");
        requireTls(file, url);
        try {
            Optional<KeyStore> trusted = url.trustStore();
            if (trusted.isPresent() && trusted.get().size() == 0) {
                throw file.invalid("names a file with no certificate");
            }
        } catch (GeneralSecurityException | IOException e) {
            throw file.invalid("must name a PEM file with certificates: " + e);
        }
    }

    private void checkOwnKey(BrokerUrl url) {
        Setting file = settings.apply("key.store");
        requireTls(file, url);
        try {
            url.keyManagers();
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw file.invalid("must name a PKCS #12 file that its password opens: " + e.getMessage());
        }
    }

    private static void requireTls(Setting file, BrokerUrl url) {
        if (file.find().isPresent() && !url.tls()) {
            throw file.invalid("is set, and the URL asks for no TLS. Begin it with " + url.scheme() + "s://");
        }
    }

    private String server(String typed) {
        Matcher server = SERVER.matcher(typed.strip().toLowerCase(Locale.ROOT));
        if (!server.matches()) {
            throw malformed();
        }
        int port = server.group(2) == null
                ? transport.defaultPort(!scheme.equals(transport.scheme()))
                : Integer.parseInt(server.group(2));
        if (port < 1 || port > 65_535) {
            throw malformed();
        }
        return server.group(1) + ":" + port;
    }

    private Map<String, String> properties() {
        Map<String, String> properties = new LinkedHashMap<>();
        for (String pair : requireNonNullElse(parts.group("query"), "").split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 2 && sides[0].strip().matches("[\\w.-]+")) {
                properties.put(sides[0].strip(), decoded(sides[1].strip()));
            } else if (!pair.isBlank()) {
                throw malformed();
            }
        }
        return properties;
    }

    private Optional<String> part(String name) {
        return Optional.ofNullable(parts.group(name))
                .filter(text -> !text.isEmpty())
                .map(this::decoded);
    }

    /** A plus stays a plus, as Base64 has them. */
    private String decoded(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }
}
