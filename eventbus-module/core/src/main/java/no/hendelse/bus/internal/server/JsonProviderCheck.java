package no.hendelse.bus.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.servlet.ServletContext;
import java.io.IOException;
import java.io.InputStream;

/**
 * WildFly switches a WAR's REST from JSON-B to Jackson if any jar in it has a Jackson annotation, as Hendelse's jars do. The host's
 * {@code @JsonbTransient} fields would then leak, so the host must say which of the two it wants.
 */
@Dependent
class JsonProviderCheck {
    private static final String PREFER_JACKSON = "resteasy.preferJacksonOverJsonB";

    /** No signature here names a servlet type, since a Liberty without the servlet feature hides those types from the WAR. */
    void check(@Observes @Initialized(ApplicationScoped.class) Object started) throws IOException {
        if (started.getClass().getName().startsWith("io.undertow.")
                && started instanceof ServletContext context
                && Boolean.parseBoolean(context.getInitParameter(PREFER_JACKSON))) {
            try (InputStream descriptor = context.getResourceAsStream("/WEB-INF/web.xml")) {
                if (descriptor == null
                        || !new String(descriptor.readAllBytes(), UTF_8)
                                .replaceAll("(?s)<!--.*?-->", "")
                                .contains(PREFER_JACKSON)) {
                    throw new IllegalStateException(
                            "The server has switched this WAR's REST from JSON-B to Jackson, because Hendelse brings Jackson. Add the context-param "
                                    + PREFER_JACKSON
                                    + " to WEB-INF/web.xml: false for JSON-B, or true if your WAR used Jackson before");
                }
            }
        }
    }
}
