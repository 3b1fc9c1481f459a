package no.hendelse.it.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import no.hendelse.it.engine.Mode;
import org.junit.jupiter.api.Test;

/** The latency's series in the text of a scrape. */
class LatencyMetricsTest extends ShopTestBase {
    private Map<String, Double> series() {
        return scrape().lines()
                .filter(line -> line.startsWith("hendelse_latency_seconds"))
                .map(line -> line.split(" ", 2))
                .collect(Collectors.toMap(line -> line[0], line -> Double.valueOf(line[1])));
    }

    private static String bucket(String subscriber, String bound) {
        return "hendelse_latency_seconds_bucket{environment=\"sandbox\",le=\"%s\",subscriber=\"%s\"}"
                .formatted(bound, subscriber);
    }

    private static String ofLedger(String suffix, String topic) {
        return "hendelse_latency_seconds_%s{environment=\"sandbox\",subscriber=\"ledger\",topic=\"%s\"}"
                .formatted(suffix, topic);
    }

    @Test
    void aSubscribersBucketsCoverAllItsTopicsAndTheSumAndCountAreByTopic() {
        start(Mode.POSTGRESQL_ALONE);
        deliverToLedger(3, Shop.Paid::new, Duration.ofMinutes(6));
        deliverToLedger(2, Shop.Refunded::new, Duration.ofDays(2));
        fire(1, "unknown", Shop.MailDue::new);

        eventually(() -> assertThat(series())
                .containsEntry(bucket("ledger", "0.001"), 0.0)
                .containsEntry(bucket("ledger", "300.0"), 0.0)
                .containsEntry(bucket("ledger", "600.0"), 3.0)
                .containsEntry(bucket("ledger", "86400.0"), 3.0)
                .containsEntry(bucket("ledger", "+Inf"), 5.0)
                .containsEntry(ofLedger("count", "order.paid"), 3.0)
                .containsEntry(ofLedger("count", "order.refunded"), 2.0)
                .containsEntry(bucket("mailer", "+Inf"), 0.0));
        assertThat(series().get(ofLedger("sum", "order.paid"))).isCloseTo(3 * 360, within(90.0));
        assertThat(series().keySet())
                .as("25 buckets for each of the two subscribers that have made an attempt")
                .filteredOn(name -> name.contains("_bucket"))
                .hasSize(50);
    }
}
