package no.hendelse.bus.support;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import no.hendelse.bus.Environment;
import org.eclipse.microprofile.config.ConfigProvider;

/** A MicroProfile Config setting whose errors name it. */
public record Setting(String property) {
    /** The setting {@code hendelse.NAME}. */
    public static Setting named(String name) {
        return new Setting("hendelse." + name);
    }

    /** The setting {@code hendelse.live.NAME} or {@code hendelse.sandbox.NAME}. */
    public static Setting of(Environment environment, String name) {
        return named(environment.id() + "." + name);
    }

    /** The value without the spaces around it. A blank value counts as none. */
    public Optional<String> find() {
        // Raw, because a password may contain what looks like a property expression.
        return Optional.ofNullable(
                        ConfigProvider.getConfig().getConfigValue(property).getRawValue())
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }

    /** The value as the parser reads it. The parser's {@link IllegalArgumentException} says what is wrong. */
    public <T> Optional<T> find(Function<String, T> parser) {
        try {
            return find().map(parser);
        } catch (IllegalArgumentException e) {
            throw invalid("is not valid: " + e.getMessage());
        }
    }

    /** The value as an {@code http} or {@code https} URL, with no slash at its end. */
    public Optional<URI> findUrl() {
        return find().map(text -> {
            try {
                URI url = new URI(text.replaceFirst("/+$", ""));
                if (url.getAuthority() != null
                        && String.valueOf(url.getScheme()).matches("(?i)https?")) {
                    return url;
                }
            } catch (URISyntaxException e) {
                // Refused below, without the cause, which quotes the URL and any password in it.
            }
            throw invalid("must be a URL that starts with http:// or https://");
        });
    }

    public String require() {
        return find().orElseThrow(() -> invalid("is not set"));
    }

    /** An error to stop the start with. The complaint follows the setting's name, and must not quote a secret. */
    public IllegalStateException invalid(String complaint) {
        return new IllegalStateException(variable() + " " + complaint);
    }

    /** The name as an environment variable. */
    public String variable() {
        return property.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
    }
}
