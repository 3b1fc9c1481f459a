package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.intake.ExternalData;
import no.hendelse.bus.internal.intake.Misfit;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values as Go, .NET, Python, protobuf and Jackson 2 write them. HTTP and every bridge read them the same way. */
class ForeignValuesTest {
    enum Method {
        BANK_ID,
        PASSWORD
    }

    @NullMarked
    record Line(long minor, List<String> tags) {}

    @SuppressWarnings("ArrayRecordComponent")
    @EventTopic(name = "sample", external = true)
    record Sample(
            @Nullable String userId,
            @Nullable String note,
            @Nullable Long count,
            @Nullable Integer small,
            @Nullable BigDecimal price,
            @Nullable Boolean paid,
            @Nullable Method method,
            @Nullable UUID uuid,
            byte @Nullable [] bytes,
            @Nullable Instant at,
            @Nullable LocalDate day,
            @Nullable LocalDateTime local,
            @Nullable Duration length,
            @Nullable Map<String, Integer> scores,
            @Nullable List<Line> lines)
            implements DomainEvent {}

    private final Catalog catalog = new Catalog(List.of(Sample.class), List.of(), type -> type, false);
    private final ExternalData reader = new ExternalData(catalog.topic("sample").orElseThrow());

    private DomainEvent read(String fields) {
        return reader.read(Json.MAPPER.readTree("{" + fields + "}"), "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "UserID": "u"                                           | "userId": "u"
            "user_id": "u"                                          | "userId": "u"
            "user_id": "other", "userId": "u"                       | "userId": "u"
            "userId": ""                                            | "userId": null
            "note": ""                                              | "note": ""
            "count": "9007199254740993"                             | "count": 9007199254740993
            "count": 12.0                                           | "count": 12
            "count": 1e3                                            | "count": 1000
            "price": "12.50"                                        | "price": 12.50
            "paid": "True"                                          | "paid": true
            "method": "BankId"                                      | "method": "BANK_ID"
            "uuid": "7D0C1F6E52B44D0A9C550B6F3A2E8D11"              | "uuid": "7d0c1f6e-52b4-4d0a-9c55-0b6f3a2e8d11"
            "uuid": "{7d0c1f6e-52b4-4d0a-9c55-0b6f3a2e8d11}"        | "uuid": "7d0c1f6e-52b4-4d0a-9c55-0b6f3a2e8d11"
            "bytes": "-_8"                                          | "bytes": "+/8="
            "at": 1811844000.25                                     | "at": "2027-06-01T10:00:00.250Z"
            "at": 1811844000.000000000                              | "at": "2027-06-01T10:00:00Z"
            "at": "2027-06-01 12:00:00.250000+02:00"                | "at": "2027-06-01T10:00:00.250Z"
            "at": "2027-06-01T12:00:00.2500000+02:00"               | "at": "2027-06-01T10:00:00.250Z"
            "at": "2027-06-01 12:00:00.25 +0200 CEST m=+0.000012"   | "at": "2027-06-01T10:00:00.250Z"
            "at": "/Date(1811844000250)/"                           | "at": "2027-06-01T10:00:00.250Z"
            "at": {"seconds": 1811844000, "nanos": 250000000}       | "at": "2027-06-01T10:00:00.250Z"
            "day": [2027, 6, 1]                                     | "day": "2027-06-01"
            "day": "2027-06-01T00:00:00"                            | "day": "2027-06-01"
            "local": [2027, 6, 1, 10, 0]                            | "local": "2027-06-01T10:00:00"
            "local": "2027-06-01 10:00:00"                          | "local": "2027-06-01T10:00:00"
            "length": "3.5s"                                        | "length": "PT3.5S"
            "length": "1h30m0s"                                     | "length": "PT1H30M"
            "length": "250ms"                                       | "length": "PT0.25S"
            "length": "1.5ms"                                       | "length": "PT0.0015S"
            "length": "1.02:03:04"                                  | "length": "PT26H3M4S"
            "length": "1 day, 2:03:04"                              | "length": "PT26H3M4S"
            "length": 3.500000000                                   | "length": "PT3.5S"
            "lines": [{"Minor": "5", "Tags": null}]                 | "lines": [{"minor": 5, "tags": []}]
            "lines": "[{\\"minor\\": 5, \\"tags\\": []}]"           | "lines": [{"minor": 5, "tags": []}]
            """)
    void aValueWithOneMeaningIsTaken(String sent, String meant) {
        assertThat(read(sent))
                .usingRecursiveComparison()
                .isEqualTo(reader.topic().read("{" + meant + "}", 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "at": 1811844000                          | data/at is a whole number, which is ambiguous
            "at": 1811844000250.5                     | data/at must be an ISO 8601 time with a zone
            "at": 1e-999999999                        | data/at must be an ISO 8601 time with a zone
            "at": "2027-06-01T10:00:00"               | data/at must be an ISO 8601 time with a zone
            "length": 3500000000                      | data/length is a whole number, which is ambiguous
            "day": "2027-06-01T10:00:00Z"             | data/day must be a date
            "count": 450.00                           | data/count must be a whole number
            "count": 1e999                            | data/count must be a whole number
            "local": "2027-06-01T10:00:00Z"           | data/local must be an ISO 8601 time with no zone
            "count": "1,000"                          | data/count must be a whole number
            "small": 3000000000                       | data/small must be a whole number from -2147483648
            "method": 1                               | data/method must be one of BANK_ID, PASSWORD
            "method": "secret"                        | data/method must be one of BANK_ID, PASSWORD
            "note": 7                                 | data/note must be text
            "uuid": "secret"                          | data/uuid must be a UUID
            "paid": "secret"                          | data/paid must be true or false
            "user_id": "a", "UserID": "b"             | data/userId is there in two spellings
            "scores": {"secret": "many"}              | data/scores/* must be a whole number
            "lines": {"minor": 5}                     | data/lines must be a JSON array
            "lines": [null]                           | data/lines/0 must be a JSON object
            "lines": [{"tags": []}]                   | data/lines/0/minor is missing
            "lines": [{"minor": null, "tags": []}]    | data/lines/0/minor is missing
            """)
    void anyOtherIsRefusedByItsFieldsNameAndWithoutItsValue(String sent, String words) {
        assertThatThrownBy(() -> read(sent))
                .isInstanceOf(Misfit.class)
                .hasMessageStartingWith(words)
                .hasMessageNotContaining("secret");
    }

    @Test
    void aRecordsOwnErrorKeepsItsFieldsNamesWhenItsValuesAreMasked() {
        Contents data =
                new Contents("{\"missing\": \"userId\", \"role\": \"user\", \"address\": \"note@example.com\"}", null);

        assertThat(catalog.masking(Optional.of(Sample.class), data)
                        .text("userId is empty, and the note of user is note@example.com"))
                .isEqualTo("userId is empty, and the note of *** is ***");
    }

    @Test
    void aHeaderThatIsNotEncodedKeepsItsLetters() {
        assertThat(List.of("Bjørn", "Bj%C3%B8rn", "\"Bjørn\""))
                .map(CloudEvent::fromHeader)
                .containsOnly("Bjørn");
        assertThat(CloudEvent.fromHeader("東京")).isEqualTo("東京");
    }
}
