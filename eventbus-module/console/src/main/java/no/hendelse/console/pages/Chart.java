package no.hendelse.console.pages;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import no.hendelse.bus.operations.Activity;

/** A bar chart, as the geometry of an SVG that is 100 units high. */
public record Chart(String title, String headline, String top, String kind, int width, List<Bar> bars) {
    private static final int STEP = 10;
    private static final int HEIGHT = 100;

    public record Bar(int x, long y, long height, String label) {}

    static Chart of(
            String title,
            String headline,
            String kind,
            List<Activity.Slice> slices,
            ToLongFunction<Activity.Slice> value,
            LongFunction<String> words) {
        long top = slices.stream().mapToLong(value).max().orElse(0);
        List<Bar> bars = new ArrayList<>();
        for (int i = 0; i < slices.size(); i++) {
            long amount = value.applyAsLong(slices.get(i));
            if (amount > 0) {
                long height = Math.max(2, amount * HEIGHT / top);
                String time =
                        slices.get(i).start().toString().substring("2027-01-01T".length(), "2027-01-01T00:00".length());
                bars.add(new Bar(i * STEP, HEIGHT - height, height, time + " UTC: " + words.apply(amount)));
            }
        }
        return new Chart(title, headline, top == 0 ? "" : words.apply(top), kind, slices.size() * STEP, bars);
    }
}
