package no.hendelse.bus.internal.catalog;

import java.util.Collection;
import java.util.Locale;

/** Matches topics to patterns. A pattern is a full name, or a prefix and a {@code *}, such as {@code payment.*}. */
public final class TopicPatterns {
    private TopicPatterns() {}

    public static boolean matches(String pattern, String topic) {
        String normal = pattern.strip().toLowerCase(Locale.ROOT);
        return normal.endsWith("*") ? topic.startsWith(normal.substring(0, normal.length() - 1)) : topic.equals(normal);
    }

    static boolean matchesAny(Collection<String> patterns, String topic) {
        return patterns.stream().anyMatch(pattern -> matches(pattern, topic));
    }
}
