package no.hendelse.audit;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.platform.Listed;
import no.hendelse.platform.PersonalData;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A data subject's request for a copy of their data, or for its erasure. */
@Entity
@Table(schema = "audit", name = "requests")
public class SubjectRequest extends Listed {
    enum Kind {
        EXPORT,
        ERASURE
    }

    enum State {
        SCHEDULED,
        RUNNING,
        COMPLETED,
        CANCELLED
    }

    @Id
    private UUID id;

    @Enumerated(EnumType.STRING)
    private Kind kind;

    @Enumerated(EnumType.STRING)
    private State state = State.SCHEDULED;

    private String email;
    private @Nullable String subject;

    /** A JSON object, with a sentence for each module that the law makes keep something. */
    private String retained = "{}";

    @Column(name = "due_at")
    private Instant dueAt;

    @Column(name = "completed_at")
    private @Nullable Instant completedAt;

    record View(
            UUID id,
            String kind,
            String state,
            String email,
            Instant dueAt,
            @Nullable Instant completedAt,
            Instant createdAt,
            JsonNode retained,
            @Nullable JsonNode data) {}

    protected SubjectRequest() {}

    SubjectRequest(UUID id, Kind kind, String email, Instant dueAt) {
        this.id = id;
        this.kind = kind;
        this.email = email;
        this.dueAt = dueAt;
    }

    void begin(PersonalData.Subject person) {
        state = State.RUNNING;
        subject = Json.MAPPER.writeValueAsString(person);
    }

    /** Empty once an erasure has taken the person out of this request. */
    Optional<PersonalData.Subject> subject() {
        return Optional.ofNullable(subject).map(json -> Json.MAPPER.readValue(json, PersonalData.Subject.class));
    }

    void noteRetained(String module, String what) {
        retained = Json.MAPPER
                .readValue(retained, ObjectNode.class)
                .put(module, what)
                .toString();
    }

    void complete() {
        state = State.COMPLETED;
        completedAt = Instant.now().truncatedTo(ChronoUnit.MICROS);
        subject = null;
    }

    void cancel() {
        if (kind != Kind.ERASURE || state != State.SCHEDULED) {
            throw Problem.conflict("Only an erasure that is still scheduled can be cancelled, and this "
                    + Input.lowerCase(kind) + " is " + Input.lowerCase(state));
        }
        state = State.CANCELLED;
    }

    /** Another erasure that is planned would have nothing left to do. */
    void forgetPerson() {
        email = Personal.ERASED;
        subject = null;
        state = state == State.SCHEDULED ? State.CANCELLED : state;
    }

    UUID id() {
        return id;
    }

    Kind kind() {
        return kind;
    }

    State state() {
        return state;
    }

    String email() {
        return email;
    }

    /** {@link Exports} fills in the data. */
    View view() {
        return new View(
                id,
                Input.lowerCase(kind),
                Input.lowerCase(state),
                email,
                dueAt,
                completedAt,
                createdAt(),
                Json.MAPPER.readTree(retained),
                null);
    }
}
