package no.hendelse.bus.internal.telemetry;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Singleton;
import no.hendelse.bus.Envelope;
import org.jspecify.annotations.Nullable;

/** The bus's spans. They are made only where the server has OpenTelemetry, which the library does not require. */
public interface Tracing {
    Tracing NONE = new Tracing() {};

    /** An attempt's span, which ends when it is closed. */
    interface Attempt extends AutoCloseable {
        /** Returns what restores the span that was current before. */
        default Runnable makeCurrent() {
            return () -> {};
        }

        /** Pass the error with its personal data masked. */
        default void failed(String error) {}

        @Override
        void close();
    }

    /** Records a fire, and returns the W3C traceparent that becomes the parent of the event's attempts. */
    default @Nullable String fired(String topic, String eventId) {
        return null;
    }

    default Attempt attempt(Envelope envelope, String subscriber, int attempt) {
        return () -> {};
    }

    @ApplicationScoped
    class Choice {
        @Produces
        @Singleton
        Tracing tracing(BeanManager beans) {
            try {
                Class.forName("io.opentelemetry.api.OpenTelemetry");
            } catch (ClassNotFoundException absent) {
                return NONE;
            }
            return OpenTelemetryTracing.ofServer(beans);
        }
    }
}
