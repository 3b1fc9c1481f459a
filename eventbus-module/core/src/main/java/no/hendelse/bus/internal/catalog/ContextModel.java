package no.hendelse.bus.internal.catalog;

import jakarta.enterprise.context.ContextNotActiveException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import no.hendelse.bus.EventContext;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JavaType;

/** The host's {@link EventContext}, checked and ready to run. */
public final class ContextModel {
    /** Small, since the context is stored with every event. */
    private static final int MAX_BYTES = 4096;

    private final Class<? extends Record> shape;
    private final MarkedIds ids;
    private final Supplier<Object> instance;

    /** A context as it is stored, with the tenant and the references that events take from the context. */
    public record Captured(String json, @Nullable String tenantId, List<String> references) {}

    ContextModel(Class<?> bean, Supplier<Object> instance) {
        JavaType[] arguments = Json.MAPPER.constructType(bean).findTypeParameters(EventContext.class);
        if (arguments.length == 0 || !arguments[0].isRecordType()) {
            throw new Mistake(bean, "must name its record, as in EventContext<Caller>");
        }
        this.shape = arguments[0].getRawClass().asSubclass(Record.class);
        this.ids = new MarkedIds(shape, "the context");
        this.instance = instance;
        if (ids.hasKey()) {
            throw new Mistake(
                    shape, "is a context, and only an event has a @Key. Use @Reference for an id to search by");
        }
        StorableTypes.check(shape);
    }

    public Class<?> shape() {
        return shape;
    }

    public Optional<Captured> capture() {
        try {
            return bean().capture()
                    .map(context -> new Captured(
                            Payloads.write(context, MAX_BYTES, "The context"),
                            ids.tenantOf(context),
                            ids.referencesOf(context)));
        } catch (ContextNotActiveException noRequest) {
            return Optional.empty();
        }
    }

    public List<String> referencesIn(String json) {
        return ids.referencesOf(read(json));
    }

    AutoCloseable restore(String json) {
        return bean().restore(read(json));
    }

    private Record read(String json) {
        try {
            return Payloads.read(json, shape);
        } catch (JacksonException e) {
            throw new PermanentFailure(
                    "The stored context does not fit " + shape.getName() + ": " + Payloads.explain(e), e);
        }
    }

    @SuppressWarnings("unchecked") // The bean gets only records of the type that it declares.
    private EventContext<Record> bean() {
        return (EventContext<Record>) instance.get();
    }
}
