package no.hendelse.it.guest.ported;

import jakarta.annotation.security.RolesAllowed;
import jakarta.ejb.Stateless;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.DataSources;

@Stateless
@RolesAllowed("clerk")
public class Books {
    public void add(String line) throws SQLException {
        try (Connection connection = DataSources.of(Environment.LIVE).getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into cargo_books (line) values (?)")) {
            insert.setString(1, line);
            insert.executeUpdate();
        }
    }
}
