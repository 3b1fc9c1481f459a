package no.hendelse.bus.operations;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/**
 * Which part of a list to read.
 *
 * @param cursor the {@link Page#next()} of the page before
 */
public record Window(int limit, @Nullable String cursor, boolean descending) {
    public static final int MAX_LIMIT = 1000;
    private static final Pattern CURSOR = Pattern.compile("(\\d{1,18})(?:\\.([a-z0-9._-]+))?");

    public Window {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new InvalidRequest("limit must be between 1 and " + MAX_LIMIT);
        }
        if (cursor != null && !CURSOR.matcher(cursor).matches()) {
            throw new InvalidRequest("cursor must be the 'next' of an earlier page");
        }
    }

    /** The number that the page starts beyond. */
    public long bound() {
        return cursor == null ? (descending ? Long.MAX_VALUE : 0) : Long.parseLong(cursor.split("\\.", 2)[0]);
    }

    /**
     * Prepares the query for this page. In the statement, {@code %1$s} becomes the comparison and {@code %2$s} the sort
     * order. The page starts beyond {@code :bound}, and {@code :tie_break} decides among rows with that same number.
     * {@code :limit} is one row more than the page holds.
     *
     * <p>This is for the library's own queries, and is not API.
     */
    public Sql query(Function<String, Sql> database, String statement) {
        return database.apply(descending ? statement.formatted("<", "desc") : statement.formatted(">", "asc"))
                .with("bound", bound())
                .with("tie_break", cursor == null || !cursor.contains(".") ? "" : cursor.split("\\.", 2)[1])
                .with("limit", limit + 1);
    }

    /** Makes a page of a short list that was read whole. */
    public <T> Page<T> slice(List<T> all) {
        List<Integer> numbers = IntStream.rangeClosed(1, all.size())
                .map(number -> descending ? all.size() + 1 - number : number)
                .filter(number -> descending ? number < bound() : number > bound())
                .boxed()
                .toList();
        return page(numbers, String::valueOf).map(number -> all.get(number - 1));
    }

    /** Makes a page of up to {@code limit + 1} rows, the last of which only shows that there are more. */
    public <T> Page<T> page(List<T> rows, Function<T, String> cursorOf) {
        return rows.size() <= limit
                ? new Page<>(rows, null)
                : new Page<>(rows.subList(0, limit), cursorOf.apply(rows.get(limit - 1)));
    }
}
