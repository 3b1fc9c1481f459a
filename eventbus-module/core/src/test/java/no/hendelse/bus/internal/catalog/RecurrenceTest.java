package no.hendelse.bus.internal.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import org.junit.jupiter.api.Test;

class RecurrenceTest {
    @EventTopic(name = "nightly", cron = "0 2 * * *", zone = " europe/oslo")
    record Nightly(Instant dueAt) implements DomainEvent {}

    @EventTopic(name = "twice", cron = "30 2,3 * * *", zone = "Europe/Oslo")
    record Twice(Instant dueAt) implements DomainEvent {}

    @EventTopic(name = "hourly", cron = "15 * * * *", zone = "Europe/Oslo")
    record Hourly(Instant dueAt) implements DomainEvent {}

    @EventTopic(name = "nowhere", cron = "0 2 * * *", zone = "Oslo")
    record Nowhere(Instant dueAt) implements DomainEvent {}

    /** The times of day in UTC that fire from 23:00 to 03:00, on a scheduler that looks every minute. */
    private static List<String> night(Class<?> type, String evening) {
        Recurrence recurrence = new Topic(type).recurrence().orElseThrow();
        List<String> fired = new ArrayList<>();
        Instant start = Instant.parse(evening + "T23:00:03Z");
        Instant firedUntil = start;
        for (Instant now = start; now.isBefore(start.plusSeconds(4 * 3600)); now = now.plusSeconds(60)) {
            if (!recurrence.nextAfter(firedUntil).isAfter(now)) {
                fired.add(recurrence.latest(now).toString().replaceAll(".*T(\\d\\d:\\d\\d).*", "$1"));
                firedUntil = now;
            }
        }
        return fired;
    }

    @Test
    void twoOClockInOsloFiresOnceEveryNight() {
        assertThat(night(Nightly.class, "2027-01-10")).containsExactly("01:00");
        assertThat(night(Nightly.class, "2027-07-10")).containsExactly("00:00");
        assertThat(night(Nightly.class, "2027-03-27")).as("when it is skipped").containsExactly("01:00");
        assertThat(night(Nightly.class, "2027-10-30")).as("when it comes twice").containsExactly("00:00");
    }

    @Test
    void aSkippedTimeFiresAtTheChangeAndARepeatedOneTheFirstTime() {
        assertThat(night(Twice.class, "2027-03-27")).containsExactly("01:00", "01:30");
        assertThat(night(Twice.class, "2027-10-30")).containsExactly("00:30", "02:30");
    }

    @Test
    void anHourlyTopicGoesByRealTime() {
        assertThat(List.of("2027-03-27", "2027-10-30"))
                .allSatisfy(evening ->
                        assertThat(night(Hourly.class, evening)).containsExactly("23:15", "00:15", "01:15", "02:15"));
    }

    @Test
    void anUnknownZoneIsRefused() {
        assertThatThrownBy(() -> new Topic(Nowhere.class))
                .hasMessageContaining("has the zone 'Oslo'. Use a name such as Europe/Oslo");
    }
}
