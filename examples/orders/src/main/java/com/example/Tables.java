package com.example;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import javax.sql.DataSource;
import no.hendelse.bus.BusStarting;
import org.flywaydb.core.Flyway;

@ApplicationScoped
class Tables {
    @Resource
    DataSource database;

    void migrate(@Observes BusStarting start) {
        // Flyway finds nothing through Liberty's own class loader, but does through a plain one on top of it.
        Flyway.configure(new ClassLoader(getClass().getClassLoader()) {})
                .dataSource(database)
                .failOnMissingLocations(true)
                .load()
                .migrate();
    }
}
