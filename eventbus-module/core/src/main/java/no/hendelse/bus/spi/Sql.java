package no.hendelse.bus.spi;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A statement with {@code :named} parameters, as psql writes them. Others may come before it, each ending its line with a
 * semicolon. They share its round trip, and their rows are passed over.
 */
public final class Sql {
    private static final Pattern PARAMETER = Pattern.compile("(?<!:):([a-z_]+)");
    private static final Map<String, Parsed> PARSED = new ConcurrentHashMap<>();

    private final @Nullable Connection kept;
    private final @Nullable DataSource pool;
    private final Parsed parsed;
    private final Map<String, @Nullable Object> values = new HashMap<>();

    private record Parsed(String text, List<String> parameters, int statementsBefore) {}

    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    @FunctionalInterface
    private interface Execution<T> {
        T run(PreparedStatement statement) throws SQLException;
    }

    /** On a connection that stays open. */
    public Sql(Connection kept, String statement) {
        this(kept, null, statement);
    }

    /** On a connection that is taken for the statement alone. */
    public Sql(DataSource pool, String statement) {
        this(null, pool, statement);
    }

    private Sql(@Nullable Connection kept, @Nullable DataSource pool, String statement) {
        this.kept = kept;
        this.pool = pool;
        this.parsed = PARSED.computeIfAbsent(
                statement,
                text -> new Parsed(
                        PARAMETER.matcher(text).replaceAll("?"),
                        PARAMETER
                                .matcher(text)
                                .results()
                                .map(match -> match.group(1))
                                .toList(),
                        text.split(";\n").length - 1));
    }

    public Sql with(String parameter, @Nullable Object value) {
        values.put(parameter, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
        return this;
    }

    public int update() {
        return execute(PreparedStatement::executeUpdate);
    }

    /** Runs a query for its effect. */
    public void run() {
        execute(PreparedStatement::execute);
    }

    public <T> List<T> list(RowReader<T> reader) {
        return execute(statement -> {
            statement.execute();
            for (int i = 0; i < parsed.statementsBefore(); i++) {
                statement.getMoreResults();
            }
            try (ResultSet rows = statement.getResultSet()) {
                List<T> result = new ArrayList<>();
                while (rows.next()) {
                    result.add(reader.read(rows));
                }
                return result;
            }
        });
    }

    public <T> Optional<T> first(RowReader<T> reader) {
        List<T> rows = list(reader);
        return rows.isEmpty() ? Optional.empty() : Optional.of(rows.get(0));
    }

    /** An array of text, without its nulls. */
    public static List<String> texts(ResultSet row, String column) throws SQLException {
        return Stream.of((String[]) row.getArray(column).getArray())
                .filter(Objects::nonNull)
                .toList();
    }

    public static Instant instant(ResultSet row, String column) throws SQLException {
        return requireNonNull(instantOrNull(row, column), column);
    }

    public static @Nullable Instant instantOrNull(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    private <T> T execute(Execution<T> execution) {
        try (Connection lent = pool == null ? null : pool.getConnection();
                PreparedStatement statement =
                        requireNonNull(lent == null ? kept : lent).prepareStatement(parsed.text())) {
            int index = 1;
            for (String parameter : parsed.parameters()) {
                if (!values.containsKey(parameter)) {
                    throw new IllegalStateException("No value for :" + parameter);
                }
                statement.setObject(index++, values.get(parameter));
            }
            return execution.run(statement);
        } catch (SQLException e) {
            throw new DatabaseFailure(e);
        }
    }
}
