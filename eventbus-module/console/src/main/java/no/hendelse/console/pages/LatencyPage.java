package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import no.hendelse.bus.internal.admin.SubscriberLatencies;
import no.hendelse.bus.internal.admin.SubscriberLatencies.OverTime;
import no.hendelse.bus.internal.admin.SubscriberLatencies.Percentiles;

/** One subscriber's median and 99th percentile over time. */
@Named("hendelseLatency")
@RequestScoped
public class LatencyPage extends ConsolePage<LatencyPage.View> {
    @Inject
    SubscriberLatencies latencies;

    @Inject
    Words words;

    public record View(boolean day, List<Chart> charts) {}

    @Override
    boolean hasView() {
        return !Parameters.request()
                .getRequestParameterMap()
                .getOrDefault("subscriber", "")
                .isBlank();
    }

    @Override
    View load() {
        Range range = Range.asked();
        OverTime measured = latencies.overTime(Parameters.require("subscriber"), range.slices, range.minutesEach);
        return new View(
                range == Range.DAY,
                List.of(
                        chart("Median (p50)", Percentiles::p50, measured),
                        chart("99th percentile (p99)", Percentiles::p99, measured)));
    }

    private Chart chart(String title, ToLongFunction<Percentiles> millis, OverTime measured) {
        long whole = millis.applyAsLong(measured.whole());
        return Chart.of(
                title,
                whole == 0 ? "–" : words.millis(whole),
                "pending",
                measured.slices().stream()
                        .map(slice -> Map.entry(slice.getKey(), millis.applyAsLong(slice.getValue())))
                        .toList(),
                words::millis);
    }
}
