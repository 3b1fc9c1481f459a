package no.hendelse.bus.internal.catalog;

import static no.hendelse.bus.Personal.ERASED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Masking and erasing find the same parts. */
@NullUnmarked
class PersonalPartsTest {
    sealed interface Payer permits Company, Person {}

    record Company(String number) implements Payer {}

    record Person(@Personal String name, Optional<Payer> guardian) implements Payer {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(value = Phone.class, name = "phone"))
    sealed interface Contact permits Phone {}

    record Phone(@Personal String number, String country) implements Contact {}

    record Address(String street, int floor, @Nullable Instant since) {}

    @EventTopic(name = "sample")
    record Sample(
            long cents,
            Map<String, List<Payer>> payers,
            Contact contact,
            @Personal String note,
            @Personal @Nullable String nickname,
            @Personal String never,
            @Personal LocalDate born,
            @Personal Address address,
            @Personal Payer secretPayer)
            implements DomainEvent {}

    private final Topic topic = new Topic(Sample.class);
    private final String stored = topic.write(new Sample(
            5,
            Map.of(
                    "a",
                    List.of(new Company("42"), new Person("Anna", Optional.of(new Person("Berit", Optional.empty()))))),
            new Phone("99887766", "NO"),
            "Call me",
            "Annie",
            null,
            LocalDate.parse("1990-05-17"),
            new Address("Storgata", 3, Instant.EPOCH),
            new Person("Carl", Optional.empty())));

    @Test
    void maskingHidesWhatIsPersonalInAVariantAndShowsTheRest() {
        assertThat(new Masking(new Contents(stored, null), topic.shape(1), Optional.empty())
                        .payload()
                        .toString())
                .doesNotContain("Anna", "Berit", "Carl", "99887766", "Annie", "Storgata")
                .contains(
                        "{\"@type\":\"Company\",\"number\":\"42\"}",
                        "{\"kind\":\"phone\",\"number\":\"***\",\"country\":\"NO\"}");
    }

    @Test
    void erasingReachesVariantsAtAnyDepthAndLeavesTheMarkInEveryText() {
        String erased = Erasing.allOf(stored, topic);

        assertThat(topic.read(erased, 1))
                .isEqualTo(new Sample(
                        5,
                        Map.of(
                                "a",
                                List.of(
                                        new Company("42"),
                                        new Person(ERASED, Optional.of(new Person(ERASED, Optional.empty()))))),
                        new Phone(ERASED, "NO"),
                        ERASED,
                        ERASED,
                        null,
                        LocalDate.EPOCH,
                        new Address(ERASED, 0, null),
                        new Company(ERASED)));
    }

    @Test
    void everyScalarCanHoldWhatAnErasureLeaves() {
        assertThat(Scalar.ALL.keySet()).allSatisfy(type -> {
            Object erased =
                    Scalar.of(Json.MAPPER.constructType(type)).orElseThrow().erased();
            assertThat(Payloads.read(Json.MAPPER.writeValueAsString(erased), type))
                    .isNotNull();
        });
    }

    record Reply(String name, @Personal(keep = "/amount") String body) {}

    @EventTopic(name = "test.answered")
    record Answered(@Personal Reply reply) implements DomainEvent {}

    @Test
    void whatATextKeepsIsKeptInsideARecordThatIsPersonalAsAWhole() {
        Topic answered = new Topic(Answered.class);
        String payload = answered.write(new Answered(new Reply("Kari", "{\"amount\":450,\"phone\":\"555\"}")));

        Reply erased = ((Answered) answered.read(Erasing.allOf(payload, answered), 1)).reply();

        assertThat(erased.name()).isEqualTo(Personal.ERASED);
        assertThat(erased.body()).contains("450").doesNotContain("555");
    }

    record Place(@Personal String street) {}

    record Guest(@Personal @Nullable String email, Place home) {}

    record Party(Guest host, List<Guest> guests, Place venue) {}

    @Test
    void anErasureTakesTheRecordsBesideTheAddressAndNobodyElses() {
        Party party = new Party(
                new Guest("host@example.com", new Place("a")),
                List.of(new Guest("gone@example.com", new Place("b")), new Guest(null, new Place("c"))),
                new Place("d"));

        String erased = Erasing.json(
                Json.MAPPER.writeValueAsString(party),
                List.of(Outline.of(Party.class)),
                part -> part.toString().contains("gone@"));

        assertThat(Json.MAPPER.readTree(erased).findValuesAsString("street"))
                .containsExactly("a", Personal.ERASED, "c", "d");
    }
}
