package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.Installation;

/** Tells this installation from others that share an account at a provider. A restored backup keeps it. */
@ApplicationScoped
public class InstallationId {
    private final Map<Environment, String> ids = new ConcurrentHashMap<>();

    @Inject
    Databases databases;

    /** That of the current environment's database. */
    public String current() {
        return ids.computeIfAbsent(Environment.current(), environment -> Installation.id(databases.current()));
    }
}
