package no.hendelse.webapp.monitoring;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.MDC;

/**
 * Puts the event and the subscriber that a thread is handling into Liberty's log records, as {@code ext_eventId} and
 * {@code ext_subscriber}. By reflection, so that the WAR builds without Liberty's API and runs on other servers.
 */
@ApplicationScoped
class LogFields {
    private static final String CONTEXT = "com.ibm.websphere.logging.hpel.LogRecordContext";

    /** Liberty holds them weakly, so they go with the application. */
    private final List<Object> extensions = new ArrayList<>();

    void register(@Observes Startup start) throws ReflectiveOperationException {
        Class<?> extension;
        try {
            extension = Class.forName(CONTEXT + "$Extension");
        } catch (ClassNotFoundException anotherServer) {
            return;
        }
        for (String field : List.of("eventId", "subscriber")) {
            Object reader = Proxy.newProxyInstance(
                    extension.getClassLoader(),
                    new Class<?>[] {extension},
                    (proxy, method, arguments) -> method.getDeclaringClass() == Object.class
                            ? method.invoke(field, arguments)
                            : MDC.get(field));
            extensions.add(reader);
            Class.forName(CONTEXT)
                    .getMethod("unregisterExtension", String.class)
                    .invoke(null, field);
            Class.forName(CONTEXT)
                    .getMethod("registerExtension", String.class, extension)
                    .invoke(null, field, reader);
        }
    }
}
