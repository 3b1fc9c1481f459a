package no.hendelse.webapp.monitoring;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Without the live database a node can do nothing. Without the broker or the sandbox it still takes bookings. */
@Readiness
@ApplicationScoped
public class LiveDatabaseCheck implements HealthCheck {
    private static final int TIMEOUT_SECONDS = 3;

    @Resource(lookup = "jdbc/live")
    DataSource live;

    @Override
    public HealthCheckResponse call() {
        try (Connection connection = live.getConnection()) {
            return HealthCheckResponse.named("live-database")
                    .status(connection.isValid(TIMEOUT_SECONDS))
                    .build();
        } catch (SQLException e) {
            return HealthCheckResponse.down("live-database");
        }
    }
}
