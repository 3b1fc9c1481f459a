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
        schemas.forEach(schema -> migrate(dataSource, schema));
    }

    @SuppressWarnings("UnusedException")
    private static void migrate(DataSource dataSource, Schema schema) {
        try {
            Migrations.apply(dataSource, schema.name());
        } catch (RuntimeException e) {
            if (schema.extensions().isEmpty() || DataSources.isOutage(e)) {
                throw e;
            }
            Throwable root = e;
            while (root.getCause() != null) {
                root = root.getCause();
            }
            // With no cause, which the report of a failed start would show in place of this.
            throw new IllegalStateException("The schema " + schema.name() + " needs PostgreSQL's extension "
                    + String.join(" and ", schema.extensions())
                    + ", which some servers must be told to allow, as Azure is in azure.extensions. Its migration failed with "
                    + root.getMessage());
        }
    }
}
