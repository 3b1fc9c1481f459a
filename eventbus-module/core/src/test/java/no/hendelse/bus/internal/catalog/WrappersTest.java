package no.hendelse.bus.internal.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/** The value objects of existing applications, as components and as ids. */
class WrappersTest {
    private static final UUID ID = new UUID(1, 2);

    /** As JPA wants an embeddable, with a getter by another name. */
    static final class TrackingId {
        private String id;

        public TrackingId() {}

        public TrackingId(String id) {
            this.id = id;
        }

        public String getIdString() {
            return id;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof TrackingId same && id.equals(same.id);
        }

        @Override
        public int hashCode() {
            return id.hashCode();
        }
    }

    /** With a factory and no getter. */
    static final class Depot {
        private final long number;

        private Depot(long number) {
            this.number = number;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Depot same && number == same.number;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(number);
        }
    }

    /** Jackson reads this one unaided, so events are stored with it as an object. */
    static final class Voyage {
        private String number;

        public Voyage() {}

        public Voyage(String number) {
            this.number = number;
        }

        public String getNumber() {
            return number;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Voyage same && number.equals(same.number);
        }

        @Override
        public int hashCode() {
            return number.hashCode();
        }
    }

    record Parcel(UUID value) {}

    @EventTopic(name = "cargo.handled")
    record Handled(
            @Key TrackingId cargo,
            @Tenant Depot depot,
            @Reference Voyage voyage,
            @Reference Parcel parcel,
            List<TrackingId> beside,
            @Personal TrackingId passport)
            implements DomainEvent {}

    private final Handled fired = new Handled(
            new TrackingId("ABC123"),
            new Depot(7),
            new Voyage("V100"),
            new Parcel(ID),
            List.of(new TrackingId("X")),
            new TrackingId("N01"));

    @Test
    void aClassThatWrapsOneValueArrivesEqualAndKeepsTheFormThatItWasStoredIn() {
        Topic topic = new Topic(Handled.class);

        assertThat(topic.write(fired)).isEqualTo("""
                {"cargo":"ABC123","depot":7,"voyage":{"number":"V100"},"parcel":{"value":"%s"},"beside":["X"],"passport":"N01"}""".formatted(ID));
        assertThat(topic.read(topic.write(fired), 1)).isEqualTo(fired);
    }

    @EventTopic(name = "parcel.sent")
    record Sent(@Key Parcel parcel) implements DomainEvent {}

    @Test
    void theWrappedValueIsTheId() {
        MarkedIds ids = new Topic(Handled.class).ids();
        Topic sent = new Topic(Sent.class);

        assertThat(ids.keyOf(fired)).isEqualTo("ABC123");
        assertThat(ids.tenantOf(fired)).isEqualTo("7");
        assertThat(ids.referencesOf(fired)).containsExactly("V100", ID.toString());
        assertThat(sent.ids().keyOf(new Sent(new Parcel(null)))).isNull();
        assertThat(sent.ids().keyIn(Masking.parse(sent.write(new Sent(new Parcel(ID))))))
                .isEqualTo(ID.toString());
    }

    @Test
    void aPersonalOneIsErasedAndStaysReadable() {
        Topic topic = new Topic(Handled.class);

        Handled erased = (Handled) topic.read(Erasing.allOf(topic.write(fired), topic), 1);

        assertThat(erased.passport()).isEqualTo(new TrackingId(Personal.ERASED));
        assertThat(erased.cargo()).isEqualTo(fired.cargo());
    }

    static class Leg {
        private final String from;
        private final String to;

        Leg(String from, String to) {
            this.from = from;
            this.to = to;
        }

        public String getOrigin() {
            return from;
        }

        public String getDestination() {
            return to;
        }

        @Override
        public final boolean equals(Object other) {
            return other instanceof Leg same && from.equals(same.from) && to.equals(same.to);
        }

        @Override
        public final int hashCode() {
            return Objects.hash(from, to);
        }
    }

    static final class CuredLeg extends Leg {
        @JsonCreator
        CuredLeg(@JsonProperty("origin") String from, @JsonProperty("destination") String to) {
            super(from, to);
        }
    }

    record Email(@Personal String address) {}

    @EventTopic(name = "routed")
    record Routed(Leg leg) implements DomainEvent {}

    @EventTopic(name = "cured")
    record Cured(CuredLeg leg) implements DomainEvent {}

    @EventTopic(name = "keyed")
    record KeyedByLeg(@Key CuredLeg leg) implements DomainEvent {}

    @EventTopic(name = "mailed")
    record KeyedByEmail(@Key Email email) implements DomainEvent {}

    @Test
    void theDeploymentSaysWhatToAddToAnyOtherClassAndThatCures() {
        assertThatThrownBy(() -> new Topic(Routed.class)).hasMessageContainingAll("'leg'", "@JsonCreator");
        assertThatThrownBy(() -> new Topic(KeyedByLeg.class))
                .hasMessageContaining("or a class or record that wraps one");
        assertThatThrownBy(() -> new Topic(KeyedByEmail.class)).hasMessageContaining("the envelope is never masked");

        Cured cured = new Cured(new CuredLeg("Oslo", "Bergen"));
        Topic topic = new Topic(Cured.class);
        assertThat(topic.read(topic.write(cured), 1)).isEqualTo(cured);
    }

    @Test
    void eitherFormIsReadSinceANewGetterCanChangeTheForm() {
        String swapped = """
                {"cargo":{"id":"ABC123"},"depot":{"number":7},"voyage":"V100","parcel":{"value":"%s"},"beside":["X"],"passport":"N01"}""".formatted(ID);

        assertThat(new Topic(Handled.class).read(swapped, 1)).isEqualTo(fired);
    }

    static final class ByGetter extends ValueDeserializer<TrackingId> {
        @Override
        public TrackingId deserialize(JsonParser json, DeserializationContext context) {
            return new TrackingId(context.readTree(json).required("idString").asString());
        }
    }

    @EventTopic(name = "own")
    record WithOwnReader(
            @JsonDeserialize(using = ByGetter.class) TrackingId cargo) implements DomainEvent {}

    @Test
    void aComponentWithItsOwnDeserializerKeepsItsForm() {
        assertThat(new Topic(WithOwnReader.class).write(new WithOwnReader(new TrackingId("X"))))
                .isEqualTo("{\"cargo\":{\"idString\":\"X\"}}");
    }
}
