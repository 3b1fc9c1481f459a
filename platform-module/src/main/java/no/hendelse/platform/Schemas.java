package no.hendelse.platform;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import javax.sql.DataSource;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Migrations;

@ApplicationScoped
class Schemas {
    @Produces
    static final Schema OWN = new Schema("platform");

    void migrate(@Observes BusStarting start, @Any Instance<Schema> schemas) {
        DataSource dataSource = DataSources.of(start.environment());
        schemas.forEach(schema -> Migrations.apply(dataSource, schema.name()));
    }
}
