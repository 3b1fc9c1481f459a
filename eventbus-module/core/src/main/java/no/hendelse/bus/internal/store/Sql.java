package no.hendelse.bus.internal.store;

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
import org.jspecify.annotations.Nullable;

/** One statement with {@code :named} parameters, as psql writes them. */
public final class Sql {
    private static final Pattern PARAMETER = Pattern.compile("(?<!:):([a-z_]+)");
    private static final Map<String, Parsed> PARSED = new ConcurrentHashMap<>();

    private final Source source;
    private final Parsed parsed;
    private final Map<String, @Nullable Object> values = new HashMap<>();

    private record Parsed(String text, List<String> parameters) {}

    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    @FunctionalInterface
    private interface Execution<T> {
        T run(PreparedStatement statement) throws SQLException;
    }

    /** Lends the connection that a statement runs on. */
    interface Source {
        Connection take() throws SQLException;

        default void giveBack(Connection connection) throws SQLException {
            connection.close();
        }
    }

    /** On a connection that stays open. */
    Sql(Connection kept, String statement) {
        this(
                new Source() {
                    @Override
                    public Connection take() {
                        return kept;
                    }

                    @Override
                    public void giveBack(Connection connection) {}
                },
                statement);
    }

    Sql(Source source, String statement) {
        this.source = source;
        this.parsed = PARSED.computeIfAbsent(
                statement,
                text -> new Parsed(
                        PARAMETER.matcher(text).replaceAll("?"),
                        PARAMETER
                                .matcher(text)
                                .results()
                                .map(match -> match.group(1))
                                .toList()));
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
            try (ResultSet rows = statement.executeQuery()) {
                List<T> result = new ArrayList<>();
                while (rows.next()) {
                    result.add(reader.read(rows));
                }
                return result;
            }
        });
    }

    public <T> Optional<T> first(RowReader<T> reader) {
        return list(reader).stream().findFirst();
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
        try {
            Connection connection = source.take();
            try (PreparedStatement statement = connection.prepareStatement(parsed.text())) {
                int index = 1;
                for (String parameter : parsed.parameters()) {
                    if (!values.containsKey(parameter)) {
                        throw new IllegalStateException("No value for :" + parameter);
                    }
                    statement.setObject(index++, values.get(parameter));
                }
                return execution.run(statement);
            } finally {
                source.giveBack(connection);
            }
        } catch (SQLException e) {
            throw new DatabaseFailure(e);
        }
    }
}
