package no.hendelse.bus.internal.catalog;

import java.lang.annotation.Annotation;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The components of a record that are marked {@link Key}, {@link Tenant} or {@link Reference}, and their values as text. */
public final class MarkedIds {
    private static final int MAX_LENGTH = 500;
    private static final Set<Class<?>> TYPES =
            Set.of(String.class, UUID.class, long.class, Long.class, int.class, Integer.class);

    private final String owner;
    private final List<RecordComponent> key;
    private final List<RecordComponent> tenant;
    private final List<RecordComponent> references;

    /** @param owner what an error message calls an instance of the record, such as {@code an event on order.placed} */
    MarkedIds(Class<?> type, String owner) {
        this.owner = owner;
        this.key = atMostOne(type, Key.class);
        this.tenant = atMostOne(type, Tenant.class);
        this.references = marked(type, Reference.class);
    }

    private static List<RecordComponent> atMostOne(Class<?> type, Class<? extends Annotation> mark) {
        List<RecordComponent> components = marked(type, mark);
        if (components.size() > 1) {
            throw new Mistake(
                    type,
                    "has @" + mark.getSimpleName()
                            + " on more than one component. Keep one, or mark a new component that joins their values");
        }
        return components;
    }

    private static List<RecordComponent> marked(Class<?> type, Class<? extends Annotation> mark) {
        String name = "@" + mark.getSimpleName();
        List<RecordComponent> components = Stream.of(type.getRecordComponents())
                .filter(component -> component.isAnnotationPresent(mark))
                .toList();
        for (RecordComponent component : components) {
            Optional<Wrapper> wrapper = Wrapper.of(component.getType());
            Class<?> held = wrapper.<Class<?>>map(Wrapper::type).orElse(component.getType());
            if (!TYPES.contains(held) && !held.isEnum()) {
                throw new Mistake(
                        type,
                        "has " + name + " on " + component.getName()
                                + ", whose text may not be stable. Mark a String, UUID, long, int or enum, or a class or record that wraps one");
            }
            if (component.isAnnotationPresent(Personal.class)
                    || (component.getType().isRecord()
                            && component.getType().getRecordComponents()[0].isAnnotationPresent(Personal.class))) {
                throw new Mistake(
                        type,
                        "has both " + name + " and @Personal on " + component.getName()
                                + ", but the envelope is never masked. Put " + name + " on an id that is not personal");
            }
        }
        return components;
    }

    boolean hasKey() {
        return !key.isEmpty();
    }

    public boolean isKeyOfPerson() {
        return key.stream()
                .anyMatch(component -> component.getAnnotation(Key.class).ofPerson());
    }

    /** Reads the key straight from JSON, which need not fit the record. */
    public @Nullable String keyIn(JsonNode json) {
        return key.stream()
                .findFirst()
                .map(component ->
                        unwrapped(json.path(Components.jsonName(component))).asString(""))
                .orElse(null);
    }

    /** The value inside a wrapper that is stored as an object, such as {@code {"value": "ABC123"}}. Any other JSON is returned as it is. */
    public static JsonNode unwrapped(JsonNode id) {
        return id.isObject() && id.size() == 1 ? id.iterator().next() : id;
    }

    /** Whether a component is marked {@link Tenant}. That component then gives the event's tenant, even when its value is null. */
    public boolean hasTenant() {
        return !tenant.isEmpty();
    }

    public @Nullable String keyOf(Object record) {
        return key.isEmpty() ? null : text(key.get(0), record);
    }

    public @Nullable String tenantOf(Object record) {
        return tenant.isEmpty() ? null : text(tenant.get(0), record);
    }

    public List<String> referencesOf(Object record) {
        List<String> texts = new ArrayList<>();
        references.forEach(
                component -> Optional.ofNullable(text(component, record)).ifPresent(texts::add));
        return texts;
    }

    public @Nullable String uniqueKeyOf(Job job) {
        return job.uniqueKey().map(text -> storable("unique key", text)).orElse(null);
    }

    private @Nullable String text(RecordComponent component, Object record) {
        Object value = Components.value(component, record);
        Optional<Wrapper> wrapper = Wrapper.of(component.getType());
        if (value != null && wrapper.isPresent()) {
            value = wrapper.get().valueIn(value);
        }
        return value == null
                ? null
                : storable(component.getName(), value instanceof Enum<?> constant ? constant.name() : value.toString());
    }

    private String storable(String field, String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("The " + field + " of " + owner + " has " + text.length()
                    + " characters, and the limit is " + MAX_LENGTH);
        }
        if (text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException(
                    "The " + field + " of " + owner + " contains U+0000, which PostgreSQL cannot store");
        }
        return text;
    }
}
