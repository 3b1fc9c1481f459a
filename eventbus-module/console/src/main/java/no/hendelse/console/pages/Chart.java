package no.hendelse.console.pages;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** A bar chart, as the geometry of an SVG that is 100 units high. */
public record Chart(String title, String headline, String top, String kind, int width, List<Bar> bars) {
    private static final int STEP = 10;
    private static final int HEIGHT = 100;

    public record Bar(int x, long y, long height, String label) {}

    /** The amounts are by the start of their slices of time, oldest first. */
    static Chart of(
            String title,
            String headline,
            String kind,
            List<Map.Entry<Instant, Long>> amounts,
            LongFunction<String> words) {
        long top = amounts.stream().mapToLong(Map.Entry::getValue).max().orElse(0);
        List<Bar> bars = new ArrayList<>();
        for (int i = 0; i < amounts.size(); i++) {
            long amount = amounts.get(i).getValue();
            if (amount > 0) {
                long height = Math.max(2, amount * HEIGHT / top);
                String time = amounts.get(i)
                        .getKey()
                        .toString()
                        .substring("2027-01-01T".length(), "2027-01-01T00:00".length());
                bars.add(new Bar(i * STEP, HEIGHT - height, height, time + " UTC: " + words.apply(amount)));
            }
        }
        return new Chart(title, headline, top == 0 ? "" : words.apply(top), kind, amounts.size() * STEP, bars);
    }
}
