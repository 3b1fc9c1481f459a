package no.hendelse.payments;

import java.util.Map;
import java.util.OptionalLong;

/** The single captures and refunds that Vipps has told of for one payment, by kind. */
final class Operations {

    private final Map<String, Long> amounts;

    Operations(Map<String, Long> amounts) {
        this.amounts = amounts;
    }

    /** Remembers one, and returns the sum of its kind, or nothing if it was known. */
    OptionalLong add(String kind, String operationId, long minor) {
        return amounts.putIfAbsent(kind + ":" + operationId, minor) != null
                ? OptionalLong.empty()
                : OptionalLong.of(amounts.entrySet().stream()
                        .filter(known -> known.getKey().startsWith(kind + ":"))
                        .mapToLong(Map.Entry::getValue)
                        .sum());
    }
}
