package no.hendelse.console.pages;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the pages call their fields. A refusal begins with its field's name in the API, which a page swaps for the label. */
@Named("hendelseLabels")
@ApplicationScoped
public class Labels {
    private static final Map<String, String> FIELDS = Map.ofEntries(
            Map.entry("action", "Action"),
            Map.entry("eventKey", "Key"),
            Map.entry("name", "Name"),
            Map.entry("operator", "Operator"),
            Map.entry("overlap", "Overlap"),
            Map.entry("q", "Search"),
            Map.entry("reason", "Reason"),
            Map.entry("state", "State"),
            Map.entry("subscriber", "Subscriber"),
            Map.entry("tenantId", "Tenant"),
            Map.entry("topic", "Topic"),
            Map.entry("topics", "Topics"),
            Map.entry("url", "URL"));

    /** Parameters that only links set. */
    private static final Pattern OF_LINKS = Pattern.compile(
            "id|key|cursor|cause|eventId|correlationId|pick|kind|run|token|remedy|right|asOf|once|done");

    public String of(String field) {
        return label(field).orElseThrow();
    }

    static String reword(String refusal) {
        String field = refusal.split(" ", 2)[0];
        if (OF_LINKS.matcher(field).matches()) {
            return requireNonNull(Parameters.damaged().getMessage());
        }
        return (label(field).orElse(field) + refusal.substring(field.length()))
                .replaceFirst("providerEvents$", "the option for providers' raw events")
                .replaceFirst("(?<![.?])$", ".");
    }

    private static Optional<String> label(String field) {
        return switch (field) {
            case "since" -> Optional.of(whatHappened() + " since");
            case "until" -> Optional.of(whatHappened() + " before");
            default -> Optional.ofNullable(FIELDS.get(field));
        };
    }

    private static String whatHappened() {
        return switch (Parameters.request().getRequestParameterMap().getOrDefault("do", Parameters.page())) {
            case "dead-letters", "replay", "discard" -> "Died";
            case "log" -> "Done";
            default -> "Fired";
        };
    }
}
