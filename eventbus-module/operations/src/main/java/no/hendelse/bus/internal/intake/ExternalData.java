package no.hendelse.bus.internal.intake;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.IntStream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.text.ForeignJson;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.ValueInstantiationException;

/** Makes events of one external topic's data, whether that comes over HTTP or from a broker. */
public final class ExternalData {
    private final Topic topic;

    /** The data of each version, the first version first. */
    private final List<Field> roots;

    public ExternalData(Topic topic) {
        this.topic = topic;
        this.roots = IntStream.rangeClosed(1, topic.version())
                .mapToObj(version -> new Field("data", JsonSchema.of(topic, version)))
                .toList();
    }

    public Topic topic() {
        return topic;
    }

    /** The data out of its wrappers, with the record's own names for its fields. It throws nothing. */
    public JsonNode fieldsOf(JsonNode data) {
        Field root = roots.get(roots.size() - 1);
        JsonNode fields = data.isObject() && root.names().containsAll(List.of("schema", "payload"))
                ? data
                : ForeignJson.unwrapped(data);
        try {
            return fields.isObject() ? ForeignValues.withOwnNames(root, fields) : fields;
        } catch (Misfit toldOnReading) {
            return fields;
        }
    }

    /**
     * Reads data in the version that its sender names, and upcasts it.
     *
     * @param version empty for the current one
     * @throws Misfit if the data does not fit the record
     * @throws IllegalArgumentException with what the record's own code or the limits have against it. That may quote the data
     */
    public DomainEvent read(JsonNode data, String version) {
        return accept(fieldsOf(data), known(version));
    }

    /** The same for data that its sender may have masked. A personal field that has been is read as an erased one. */
    public DomainEvent readMasked(JsonNode data, String version) {
        int known = known(version);
        return accept(unmasked(data, known), known);
    }

    /** The values as the record's own code has seen them, for masking what that code has thrown. */
    public JsonNode asRead(JsonNode data, String version) {
        int known = known(version);
        return ForeignValues.read(roots.get(known - 1), unmasked(data, known));
    }

    private JsonNode unmasked(JsonNode data, int version) {
        return Masking.masksAsErased(fieldsOf(data), topic.shape(version).orElseThrow());
    }

    private int known(String version) {
        if (version.isEmpty()) {
            return topic.version();
        }
        if (!version.matches("[1-9]\\d{0,8}")) {
            throw new Misfit("dataversion must be a whole number from 1");
        }
        if (Integer.parseInt(version) > topic.version()) {
            throw new Misfit("dataversion is " + version + ", and this build knows " + topic.name() + " up to version "
                    + topic.version() + ". Deploy a build whose record has that version");
        }
        return Integer.parseInt(version);
    }

    private DomainEvent accept(JsonNode data, int version) {
        Field root = roots.get(version - 1);
        if (!data.isObject()) {
            throw root.misfit("must be a JSON object, or data_base64 the Base64 of one");
        }
        JsonNode clean = ForeignValues.read(root, data);
        try {
            return topic.accept(clean.toString(), version);
        } catch (JacksonException e) {
            throw explained(e, root, clean);
        }
    }

    /** Takes only the place from Jackson, whose words are about Java classes and quote the data. */
    private static IllegalArgumentException explained(JacksonException failure, Field root, JsonNode data) {
        Field field = root;
        JsonNode value = data;
        for (JacksonException.Reference step : failure.getPath()) {
            String name = step.getPropertyName();
            field = name == null
                    ? field.item(step.getIndex())
                    : field.variantOf(value).inside(name);
            value = name == null ? value.path(step.getIndex()) : value.path(name);
        }
        if (failure instanceof ValueInstantiationException
                && failure.getCause() != null
                && field.type().matches("object|")) {
            Throwable own = failure.getCause();
            return new IllegalArgumentException(
                    field.path() + ": " + requireNonNullElse(own.getMessage(), own.toString()), failure);
        }
        return value.isMissingNode() || value.isNull() ? field.misfit("is missing") : field.misfit();
    }
}
