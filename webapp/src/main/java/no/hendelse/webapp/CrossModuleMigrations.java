package no.hendelse.webapp;

import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.interceptor.Interceptor;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Migrations;

/** Migrates what one module needs from another's stored data. No module may read another's tables, so the WAR does it. */
@ApplicationScoped
class CrossModuleMigrations {
    /** After each module's own, which have the default priority. */
    void migrate(@Observes @Priority(Interceptor.Priority.LIBRARY_AFTER) BusStarting start) {
        Migrations.apply(DataSources.of(start.environment()), "application");
    }
}
