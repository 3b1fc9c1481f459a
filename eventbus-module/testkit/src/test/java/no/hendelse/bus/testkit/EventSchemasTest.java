package no.hendelse.bus.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Upcasts;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NullMarked
// Upcasters are found by reflection, and two builds of a type have one name.
@SuppressWarnings({"UnusedMethod", "UnusedVariable", "SameNameButDifferent"})
class EventSchemasTest {
    enum Size {
        SMALL,
        LARGE
    }

    enum Fewer {
        SMALL
    }

    record Line(int count, Size size) {}

    @EventTopic(name = "t")
    record Stored(UUID id, List<Line> lines, @Nullable String note) implements DomainEvent {}

    @TempDir
    Path folder;

    @BeforeEach
    void commit() {
        EventSchemas.check(folder, List.of(Stored.class), true);
    }

    private void assertBreaks(Class<?> changed, String why) throws IOException {
        String committed = Files.readString(folder.resolve("t.v1.json"));
        assertThatThrownBy(() -> EventSchemas.check(folder, List.of(changed), true))
                .hasMessageContaining(why);
        assertThat(folder.resolve("t.v1.json")).hasContent(committed);
    }

    @Test
    void theSchemaSaysWhatTheBusReads() throws IOException {
        EventSchemas.check(folder, List.of(Stored.class), false);

        assertThat(Json.MAPPER.readTree(Files.readString(folder.resolve("t.v1.json"))))
                .isEqualTo(Json.MAPPER.readTree("""
                {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "t", "type": "object", "required": ["id", "lines"],
                 "properties": {
                   "id": {"type": "string", "format": "uuid"},
                   "note": {"type": ["string", "null"]},
                   "lines": {"type": "array", "items": {"type": "object", "required": ["count", "size"], "properties": {
                     "count": {"type": "integer", "format": "int32"}, "size": {"type": "string", "enum": ["SMALL", "LARGE"]}}}}}}"""));
    }

    @Test
    void anOptionalFieldOrAWiderTypeNeedsNoVersionButMustBeCommitted() {
        record Wider(long count, String size) {}
        @EventTopic(name = "t")
        record Changed(
                String id, List<Wider> lines, @Nullable String note, Optional<Integer> added) implements DomainEvent {}

        assertThatThrownBy(() -> EventSchemas.check(folder, List.of(Changed.class), false))
                .hasMessageContaining("-Dhendelse.schemas.update");
        EventSchemas.check(folder, List.of(Changed.class), true);
        EventSchemas.check(folder, List.of(Changed.class), false);
    }

    @Test
    void aChangeThatBreaksStoredEventsFailsAndIsNeverWritten() throws IOException {
        record Narrower(short count, Fewer size) {}
        @EventTopic(name = "t")
        record Added(UUID id, List<Line> lines, @Nullable String note, long total) implements DomainEvent {}
        @EventTopic(name = "t")
        record Renamed(UUID id, List<Line> lines, @Nullable String remark) implements DomainEvent {}
        @EventTopic(name = "t")
        record Stricter(UUID id, List<Line> lines, String note) implements DomainEvent {}
        @EventTopic(name = "t")
        record Nested(
                UUID id, List<Narrower> lines, @Nullable String note) implements DomainEvent {}
        @EventTopic(name = "other")
        record Other() implements DomainEvent {}

        assertBreaks(Added.class, "'total' is required");
        assertBreaks(Renamed.class, "'note' is gone");
        assertBreaks(Stricter.class, "'note' is required");
        assertBreaks(
                Nested.class,
                "'lines[].count' was integer/int32 and is integer/int16; 'lines[].size' has lost the value \"LARGE\"");
        assertBreaks(Other.class, "t.v1.json has no record any more");
    }

    @Test
    void aBreakingChangePassesWithANewVersionAndAnUpcasterThatFits() throws IOException {
        @EventTopic(name = "t", version = 2)
        record NoUpcaster(long total) implements DomainEvent {}
        @EventTopic(name = "t", version = 2)
        record WrongUpcaster(long total) implements DomainEvent {
            @Upcasts(from = 1)
            static WrongUpcaster of(Line old) {
                return new WrongUpcaster(old.count());
            }
        }
        @EventTopic(name = "t", version = 2)
        record Right(long total) implements DomainEvent {
            @Upcasts(from = 1)
            static Right of(Stored old) {
                return new Right(old.lines().size());
            }
        }

        assertBreaks(NoUpcaster.class, "Add a static @Upcasts(from = 1) method");
        assertBreaks(WrongUpcaster.class, "Give the upcaster's record the shape");
        EventSchemas.check(folder, List.of(Right.class), true);
        assertThat(folder.resolve("t.v2.json")).content().contains("total");
    }

    @Test
    void anUpcastersRecordMustKeepWhatWasPersonalMasked() throws IOException {
        @EventTopic(name = "t")
        record Marked(@Personal String email) implements DomainEvent {}
        record Unmarked(String email) {}
        @EventTopic(name = "t", version = 2)
        record Next() implements DomainEvent {
            @Upcasts(from = 1)
            static Next of(Unmarked old) {
                return new Next();
            }
        }
        Files.delete(folder.resolve("t.v1.json"));
        EventSchemas.check(folder, List.of(Marked.class), true);

        assertBreaks(Next.class, "'email' has lost @Personal");
    }

    interface Before {
        sealed interface Method permits Card, Cash {}

        record Card(@Personal String holder) implements Method {}

        record Cash() implements Method {}
    }

    interface After {
        sealed interface Method permits Card, Voucher {}

        record Card(String holder) implements Method {}

        record Voucher() implements Method {}
    }

    @Test
    void aSealedTypeMustKeepItsVariantsAndWhatIsPersonalInThem() throws IOException {
        @EventTopic(name = "t")
        record Paid(Before.Method method) implements DomainEvent {}
        @EventTopic(name = "t")
        record Changed(After.Method method) implements DomainEvent {}
        Files.delete(folder.resolve("t.v1.json"));
        EventSchemas.check(folder, List.of(Paid.class), true);
        EventSchemas.check(folder, List.of(Paid.class), false);

        assertBreaks(
                Changed.class,
                "'method(Card).holder' has lost @Personal, which would unmask it; 'method' has lost the variant Cash");
    }

    @Test
    void aPackageIsScannedForItsTopics() {
        assertThatThrownBy(() -> EventSchemas.check(folder, "no.hendelse.bus.testkit.scanned"))
                .hasMessageContaining("t.v1.json has no record any more");
        assertThatThrownBy(() -> EventSchemas.check(folder, "no.such")).hasMessageContaining("no @EventTopic record");
    }
}
