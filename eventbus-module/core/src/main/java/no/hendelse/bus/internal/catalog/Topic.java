package no.hendelse.bus.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;
import no.hendelse.bus.Validated;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** A topic, as its event record declares it. */
public final class Topic {
    public static final int MAX_KEY_LENGTH = 500;
    private static final Pattern NAME = Pattern.compile("(?=.{1,100}$)[a-z][a-z0-9_-]*(\\.[a-z0-9_-]+)*");
    private static final Set<Class<?>> KEY_TYPES =
            Set.of(String.class, UUID.class, long.class, Long.class, int.class, Integer.class);

    private final Class<? extends DomainEvent> type;
    private final EventTopic declared;
    private final Versions versions;
    private final @Nullable Recurrence recurrence;
    private final @Nullable Method key;
    private final @Nullable Method tenant;
    private final List<Method> references;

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
        this.recurrence = annotation.cron().isBlank() ? null : new Recurrence(this.type, annotation.cron());
        this.declared = annotation;
        this.key = marked(type, Key.class);
        this.tenant = marked(type, Tenant.class);
        this.references = allMarked(type, Reference.class);
    }

    private static @Nullable Method marked(Class<?> type, Class<? extends Annotation> mark) {
        List<Method> accessors = allMarked(type, mark);
        if (accessors.size() > 1) {
            throw new Mistake(type, "has @" + mark.getSimpleName() + " on more than one component. Keep one");
        }
        return accessors.isEmpty() ? null : accessors.get(0);
    }

    private static List<Method> allMarked(Class<?> type, Class<? extends Annotation> mark) {
        return Stream.of(type.getRecordComponents())
                .filter(component -> component.isAnnotationPresent(mark))
                .map(component -> accessor(type, component, "@" + mark.getSimpleName()))
                .toList();
    }

    private static Method accessor(Class<?> type, RecordComponent component, String name) {
        if (!KEY_TYPES.contains(component.getType()) && !component.getType().isEnum()) {
            throw new Mistake(
                    type,
                    "has " + name + " on " + component.getName()
                            + ", whose text may not be stable. Mark a String, UUID, long, int or enum");
        }
        if (component.isAnnotationPresent(Personal.class)) {
            throw new Mistake(
                    type,
                    "has both " + name + " and @Personal on " + component.getName()
                            + ", but the envelope is never masked. Put " + name + " on an id that is not personal");
        }
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        return accessor;
    }

    public String name() {
        return declared.name();
    }

    public int version() {
        return declared.version();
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

    public boolean isExternal() {
        return declared.external();
    }

    /** An event from outside, refused now for whatever would make its fire fail. */
    public DomainEvent accept(String payload) {
        try {
            DomainEvent event = Payloads.read(payload, type);
            if (event instanceof Validated rules) {
                rules.validate();
            }
            keyOf(event);
            tenantOf(event);
            referencesOf(event);
            write(event);
            return event;
        } catch (JacksonException e) {
            throw new IllegalArgumentException(Payloads.explain(e), e);
        }
    }

    public boolean isJob() {
        return Job.class.isAssignableFrom(type);
    }

    public Optional<Recurrence> recurrence() {
        return Optional.ofNullable(recurrence);
    }

    public @Nullable String uniqueKeyOf(Job job) {
        return job.uniqueKey().map(text -> storable("unique key", text)).orElse(null);
    }

    public @Nullable String keyOf(DomainEvent event) {
        return text(key, event);
    }

    public @Nullable String tenantOf(DomainEvent event) {
        return text(tenant, event);
    }

    public List<String> referencesOf(DomainEvent event) {
        return references.stream()
                .flatMap(accessor -> Stream.ofNullable(text(accessor, event)))
                .toList();
    }

    /** The event as it is stored. Refuses one that no handler could read back, while its producer can still roll back. */
    public String write(DomainEvent event) {
        try {
            byte[] json = Payloads.write(event);
            if (json.length > declared.maxBytes()) {
                throw new IllegalArgumentException("An event on " + name() + " is " + json.length
                        + " bytes of JSON, and the limit is " + declared.maxBytes());
            }
            String payload = new String(json, UTF_8);
            Payloads.read(payload, type);
            return payload;
        } catch (JacksonException e) {
            throw new IllegalArgumentException(
                    "An event on " + name() + " cannot be stored as JSON and read back: " + Payloads.explain(e), e);
        }
    }

    /** A stored event. No retry makes a wrong payload readable, so that is a permanent failure. */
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

    private @Nullable String text(@Nullable Method accessor, DomainEvent event) {
        if (accessor == null) {
            return null;
        }
        Object value;
        try {
            value = accessor.invoke(event);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot read " + accessor, e);
        }
        if (value == null) {
            return null;
        }
        return storable(accessor.getName(), value instanceof Enum<?> constant ? constant.name() : value.toString());
    }

    private String storable(String field, String text) {
        String what = "The " + field + " of an event on " + name();
        if (text.length() > MAX_KEY_LENGTH) {
            throw new IllegalArgumentException(
                    what + " has " + text.length() + " characters, and the limit is " + MAX_KEY_LENGTH);
        }
        if (text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException(what + " contains U+0000, which PostgreSQL cannot store");
        }
        return text;
    }
}
