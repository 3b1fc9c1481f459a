package no.hendelse.bus.spi;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A statement with {@code :named} parameters, as psql writes them. Other statements may come first, each ending its line with a
 * semicolon. All go in one round trip, and only the last statement's rows are read.
 */
public final class Sql {
    private static final Pattern PARAMETER = Pattern.compile("(?<!:):([a-z_]+)");
    private static final Map<String, Parsed> PARSED = new ConcurrentHashMap<>();

    private final @Nullable Connection kept;
    private final @Nullable DataSource pool;
    private final Parsed parsed;
    private final Map<String, @Nullable Object> values = new HashMap<>();

    private record Parsed(String text, List<String> parameters, int statementsBefore) {
        static Parsed of(String text) {
            List<String> names = PARAMETER
                    .matcher(text)
                    .results()
                    .map(match -> match.group(1))
                    .toList();
            return new Parsed(PARAMETER.matcher(text).replaceAll("?"), names, text.split(";\n").length - 1);
        }
    }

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
        this.parsed = PARSED.computeIfAbsent(statement, Parsed::of);
    }

    /** Binds a parameter. A collection must hold strings, and becomes an array. */
    public Sql with(String parameter, @Nullable Object value) {
        Object known = value instanceof Collection<?> texts ? texts.toArray(String[]::new) : value;
        values.put(parameter, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : known);
        return this;
    }

    /** An array with one number for each item. */
    public <T> Sql withEach(String parameter, Collection<T> items, ToLongFunction<T> number) {
        return with(parameter, items.stream().mapToLong(number).toArray());
    }

    /** Runs once for each item, all in one round trip, and returns how many rows have changed in all. */
    public <T> int updateFor(Collection<T> items, BiConsumer<T, Sql> binder) {
        if (items.size() == 1) {
            binder.accept(items.iterator().next(), this);
            return update();
        }
        return prepared(statement -> {
            for (T item : items) {
                binder.accept(item, this);
                bind(statement).addBatch();
            }
            return IntStream.of(statement.executeBatch()).sum();
        });
    }

    public int update() {
        return prepared(statement -> bind(statement).executeUpdate());
    }

    /** Runs a query for its effect. */
    public void run() {
        prepared(statement -> bind(statement).execute());
    }

    public <T> List<T> list(RowReader<T> reader) {
        return prepared(statement -> {
            bind(statement).execute();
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
        return list(reader).stream().findFirst();
    }

    /** A map with an entry for each row. No two rows may have the same key. */
    public <V> Map<String, V> map(String keyColumn, RowReader<V> value) {
        return list(row -> Map.entry(row.getString(keyColumn), value.read(row))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The first column of the first row, for a query that always has a row. */
    public long number() {
        return first(row -> row.getLong(1)).orElseThrow();
    }

    /** Whether the query has a row. */
    public boolean exists() {
        return !list(row -> true).isEmpty();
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

    private PreparedStatement bind(PreparedStatement statement) throws SQLException {
        int index = 1;
        for (String parameter : parsed.parameters()) {
            if (!values.containsKey(parameter)) {
                throw new IllegalStateException("No value for :" + parameter);
            }
            statement.setObject(index++, values.get(parameter));
        }
        return statement;
    }

    private <T> T prepared(Execution<T> execution) {
        try (Connection lent = pool == null ? null : pool.getConnection();
                PreparedStatement statement =
                        requireNonNull(lent == null ? kept : lent).prepareStatement(parsed.text())) {
            return execution.run(statement);
        } catch (SQLException e) {
            // A batch's own message quotes the parameters, which may be personal data.
            throw new DatabaseFailure(
                    e instanceof BatchUpdateException ? requireNonNullElse(e.getNextException(), e) : e);
        }
    }
}
