package no.hendelse.bus.internal.telemetry;

import static java.util.Objects.requireNonNullElse;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import no.hendelse.bus.Envelope;
import org.jspecify.annotations.Nullable;

/** A producer span for each fire, and below it a consumer span for each attempt, by the conventions for messaging. */
record OpenTelemetryTracing(Tracer tracer) implements Tracing {
    private static final Pattern TRACEPARENT = Pattern.compile("00-(\\w{32})-(\\w{16})-(\\p{XDigit}{2})");

    static Tracing ofServer(BeanManager beans) {
        Instance<OpenTelemetry> telemetry = beans.createInstance().select(OpenTelemetry.class);
        return telemetry.isResolvable()
                ? new OpenTelemetryTracing(telemetry.get().getTracer("no.hendelse.bus"))
                : NONE;
    }

    @Override
    public @Nullable String fired(String topic, String eventId) {
        Span span = span("send", topic, eventId).setSpanKind(SpanKind.PRODUCER).startSpan();
        span.end();
        SpanContext ids = span.getSpanContext();
        return ids.isValid()
                ? "00-" + ids.getTraceId() + "-" + ids.getSpanId() + "-"
                        + ids.getTraceFlags().asHex()
                : null;
    }

    @Override
    public Attempt attempt(Envelope envelope, String subscriber, int attempt) {
        Span span = span("process", envelope.topic(), envelope.id())
                .setSpanKind(SpanKind.CONSUMER)
                .setParent(parent(envelope.trace()))
                .setAttribute("messaging.destination.subscription.name", subscriber)
                .setAttribute("hendelse.environment", envelope.environment().id())
                .setAttribute("hendelse.attempt", attempt)
                .startSpan();
        return new Attempt() {
            @Override
            @SuppressWarnings("MustBeClosedChecker") // The caller runs the result.
            public Runnable makeCurrent() {
                Scope scope = span.makeCurrent();
                return scope::close;
            }

            @Override
            public void failed(String error) {
                span.setStatus(StatusCode.ERROR, error);
            }

            @Override
            public void close() {
                span.end();
            }
        };
    }

    private SpanBuilder span(String operation, String topic, String eventId) {
        return tracer.spanBuilder(operation + " " + topic)
                .setAttribute("messaging.system", "hendelse")
                .setAttribute("messaging.operation.type", operation)
                .setAttribute("messaging.destination.name", topic)
                .setAttribute("messaging.message.id", eventId);
    }

    private static Context parent(@Nullable String traceparent) {
        Matcher parts = TRACEPARENT.matcher(requireNonNullElse(traceparent, ""));
        return parts.matches()
                ? Context.root()
                        .with(Span.wrap(SpanContext.createFromRemoteParent(
                                parts.group(1),
                                parts.group(2),
                                TraceFlags.fromHex(parts.group(3), 0),
                                TraceState.getDefault())))
                : Context.root();
    }
}
