package no.hendelse.bus.internal.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * WildFly switches a WAR's REST from JSON-B to Jackson if any jar in it has a Jackson annotation, and ours do. The host's
 * {@code @JsonbTransient} fields would then leak, so the host must say which of the two it wants.
 */
public class JsonProviderCheck implements ServletContainerInitializer {
    private static final String PREFER_JACKSON = "resteasy.preferJacksonOverJsonB";

    @Override
    public void onStartup(@Nullable Set<Class<?>> none, ServletContext context) throws ServletException {
        if (Boolean.parseBoolean(context.getInitParameter(PREFER_JACKSON)) && !isHostsChoice(context)) {
            throw new ServletException(
                    "The server has switched this WAR's REST from JSON-B to Jackson, because Hendelse brings Jackson. Add the context-param "
                            + PREFER_JACKSON
                            + " to WEB-INF/web.xml: false for JSON-B, or true if your WAR used Jackson before");
        }
    }

    private static boolean isHostsChoice(ServletContext context) throws ServletException {
        try (InputStream descriptor = context.getResourceAsStream("/WEB-INF/web.xml")) {
            return descriptor != null
                    && new String(descriptor.readAllBytes(), UTF_8)
                            .replaceAll("(?s)<!--.*?-->", "")
                            .contains(PREFER_JACKSON);
        } catch (IOException e) {
            throw new ServletException(e);
        }
    }
}
