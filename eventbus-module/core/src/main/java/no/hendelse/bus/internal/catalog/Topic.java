package no.hendelse.bus.internal.catalog;

import java.util.Optional;
import java.util.regex.Pattern;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Job;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Validated;
import no.hendelse.bus.internal.errors.ErrorText;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** A topic, as its event record declares it. */
public final class Topic {
    private static final Pattern NAME = Pattern.compile("(?=.{1,100}$)[a-z][a-z0-9_-]*(\\.[a-z0-9_-]+)*");

    private final Class<? extends DomainEvent> type;
    private final EventTopic declared;
    private final String name;
    private final int version;
    private final Versions versions;
    private final @Nullable Recurrence recurrence;
    private final MarkedIds ids;

    Topic(Class<?> type) {
        EventTopic annotation = type.getAnnotation(EventTopic.class);
        if (annotation == null) {
            throw new Mistake(type, "is used as an event but has no topic. Annotate it with @EventTopic(name = \"…\")");
        }
        if (!type.isRecord() || !DomainEvent.class.isAssignableFrom(type)) {
            throw new Mistake(type, "has @EventTopic, so make it a record that implements DomainEvent");
        }
        if (!NAME.matcher(annotation.name()).matches()) {
            throw new Mistake(
                    type,
                    "has the topic '" + annotation.name()
                            + "'. Use lower-case words joined by dots, such as payment.captured, at most 100 characters");
        }
        this.type = type.asSubclass(DomainEvent.class);
        this.versions = new Versions(this.type, annotation.version());
        this.recurrence = Recurrence.of(this.type, annotation).orElse(null);
        this.declared = annotation;
        // Every fire and delivery asks for these, and a call on an annotation goes through a proxy.
        this.name = annotation.name();
        this.version = annotation.version();
        this.ids = new MarkedIds(type, "an event on " + annotation.name());
        StorableTypes.check(type);
    }

    public String name() {
        return name;
    }

    public int version() {
        return version;
    }

    public String producer() {
        return declared.producer();
    }

    public String description() {
        return declared.description();
    }

    public Class<? extends DomainEvent> type() {
        return type;
    }

    /** The record that a stored version is read into, if this build knows that version. */
    public Optional<Class<?>> shape(int storedVersion) {
        return versions.shape(storedVersion);
    }

    public MarkedIds ids() {
        return ids;
    }

    public boolean isExternal() {
        return declared.external();
    }

    /**
     * Reads an event from outside, in a version that this build knows. Throws {@link IllegalArgumentException} now for anything that
     * would later make its fire fail.
     *
     * @throws JacksonException if the JSON does not fit that version's record
     */
    public DomainEvent accept(String payload, int sentVersion) {
        Object sent = Payloads.read(payload, shape(sentVersion).orElseThrow());
        try {
            DomainEvent event = versions.upToDate(sent, sentVersion);
            if (event instanceof Validated rules) {
                rules.validate();
            }
            ids.keyOf(event);
            ids.tenantOf(event);
            ids.referencesOf(event);
            write(event);
            return event;
        } catch (PermanentFailure upcasting) {
            throw new IllegalArgumentException(upcasting.getMessage() + ": " + ErrorText.root(upcasting), upcasting);
        }
    }

    public boolean isJob() {
        return Job.class.isAssignableFrom(type);
    }

    /** Whether backfills and rebuilds include the topic. A job or a recurring event means "do this now", so repeating one would repeat the work. */
    public boolean isHistory() {
        return !isJob() && recurrence == null;
    }

    public Optional<Recurrence> recurrence() {
        return Optional.ofNullable(recurrence);
    }

    public int maxBytes() {
        return declared.maxBytes();
    }

    /** The JSON that the event is stored as. */
    public String write(DomainEvent event) {
        return Payloads.write(event, declared.maxBytes(), "An event on " + name());
    }

    /** Reads a stored event. An unreadable payload is a {@link PermanentFailure}, since no retry can cure it. */
    public DomainEvent read(String payload, int storedVersion) {
        Class<?> shape = shape(storedVersion)
                .orElseThrow(() -> new PermanentFailure("The event is version " + storedVersion + " of " + name()
                        + ", and this build knows versions up to " + version()
                        + ". Deploy the newer build and replay"));
        try {
            return versions.upToDate(Payloads.read(payload, shape), storedVersion);
        } catch (JacksonException e) {
            throw new PermanentFailure(
                    "The stored event does not fit " + shape.getName() + ": " + Payloads.explain(e), e);
        }
    }
}
