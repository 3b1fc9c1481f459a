package no.hendelse.platform;

import java.util.List;

/**
 * A PostgreSQL schema that a module owns. Produce one, and its migrations run in each environment before any handler.
 *
 * @param extensions those that its migrations create, so that a server's refusal can be explained
 */
public record Schema(String name, List<String> extensions) {
    public Schema(String name) {
        this(name, List.of());
    }
}
