package no.hendelse.bus.internal.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Personal;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@NullMarked
class TopicTest {
    record Person(String role, @Personal String name) {}

    @EventTopic(name = "sample", maxBytes = 300)
    record Sample(@Key String key, long amount, @Nullable String note, List<Person> people, Optional<Person> payer)
            implements DomainEvent {
        public boolean isLarge() {
            return amount > 100;
        }
    }

    private final Topic topic = new Topic(Sample.class);

    private static Sample withNote(String note) {
        return new Sample("k", 1, note, List.of(), Optional.empty());
    }

    @Test
    void onlyComponentsAreStored() {
        assertThat(topic.write(withNote("n"))).isEqualTo("""
                {"key":"k","amount":1,"note":"n","people":[],"payer":null}""");
    }

    @Test
    void anOptionalFieldMayBeMissingAndAnUnknownOneIsSkipped() {
        assertThat(topic.read("""
                {"key": "k", "amount": 9007199254740993, "people": [], "added": 1}""", 1)).isEqualTo(new Sample("k", (1L << 53) + 1, null, List.of(), Optional.empty()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"key": "k", "people": [], "amount": 12.5}                  | amount
            {"key": "k", "people": [], "amount": "12"}                  | amount
            {"key": "k", "people": [], "amount": null}                  | amount
            {"key": "k", "people": [], "amount": 99999999999999999999}  | amount
            {"key": "k", "people": []}                                  | amount
            {"key": null, "people": [], "amount": 1}                    | key
            {"key": "k", "people": [{"role": "r"}], "amount": 1}        | people.0.name
            """)
    void aValueThatDoesNotFitIsAPermanentFailureThatNamesItsField(String payload, String field) {
        assertThatThrownBy(() -> topic.read(payload, 1))
                .isInstanceOf(PermanentFailure.class)
                .hasMessageContaining("field '" + field + "'");
    }

    @Test
    void anEventThatCouldNotBeDeliveredIsRefusedWhenItIsFired() {
        int room = 300 - topic.write(withNote("")).length();
        assertThat(topic.write(withNote("x".repeat(room)))).hasSize(300);
        assertThatThrownBy(() -> topic.write(withNote("x".repeat(room + 1))))
                .hasMessageContaining("301 bytes of JSON, and the limit is 300");
        assertThatThrownBy(() -> topic.write(new Sample(null, 1, "", List.of(), Optional.empty())))
                .hasMessageContaining("field 'key'");
        assertThatThrownBy(() -> topic.ids().keyOf(new Sample("a\0", 1, "", List.of(), Optional.empty())))
                .hasMessageContaining("U+0000");
    }

    @Test
    void personalFieldsAreMaskedAtAnyDepthAndSoIsTextThatNoRecordExplains() {
        String stored = """
                {"key":"k","people":[{"role":"r","name":"Anna"}],"payer":{"role":"r","name":"Anna Berg"},"removed":{"mail":"c@example.com","n":1}}""";
        Masking masking = masking(stored, topic.shape(1));

        assertThat(masking.payload().toString()).isEqualTo("""
                {"key":"k","people":[{"role":"r","name":"***"}],"payer":{"role":"r","name":"***"},"removed":{"mail":"***","n":"***"}}""");
        assertThat(masking.text("Anna Berg is not Anna at c@example.com")).isEqualTo("*** is not *** at ***");
        assertThat(masking(stored, Optional.empty()).payload().toString()).doesNotContain("Anna", "\"k\"");
        assertThat(masking(stored, topic.shape(2)).payload().toString()).doesNotContain("Anna", "\"k\"");
    }

    private static Masking masking(String payload, Optional<Class<?>> shape) {
        return new Masking(new Contents(payload, null), shape, Optional.empty());
    }
}
