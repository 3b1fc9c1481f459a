package no.hendelse.platform;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Table;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import no.hendelse.http.Input;
import no.hendelse.http.Query;
import no.hendelse.http.Replies;

/** Answers list requests a page at a time. */
@ApplicationScoped
@Transactional
public class Listings {
    private static final int STEP = 500;

    @Inject
    EntityManager entities;

    /** A query parameter that a list can be filtered by. */
    public interface Filter {
        String parameter();

        Predicate matches(CriteriaBuilder is, Root<?> row, String typed);
    }

    /** The filters that are named as the entity's attribute. */
    public enum By implements Filter {
        BOOKING("bookingId"),
        TENANT("tenantId"),
        RECIPIENT("recipient");

        private final String name;

        By(String name) {
            this.name = name;
        }

        @Override
        public String parameter() {
            return name;
        }

        @Override
        public Predicate matches(CriteriaBuilder is, Root<?> row, String typed) {
            return switch (this) {
                case BOOKING -> is.equal(row.get(name), Input.uuid(name, typed));
                case TENANT -> is.equal(row.get(name), typed);
                case RECIPIENT -> is.equal(is.lower(row.get(name)), is.lower(is.literal(typed)));
            };
        }
    }

    public <T extends Listed> Response list(Class<T> type, UriInfo uri, Function<T, Object> view, Filter... filters) {
        return listTogether(type, uri, page -> page.stream().map(view).toList(), filters);
    }

    /** For views that need a query of their own, which can then be one for the whole page. */
    public <T extends Listed> Response listTogether(
            Class<T> type, UriInfo uri, Function<List<T>, List<?>> views, Filter... filters) {
        Query asked = new Query(uri, Stream.of(filters).map(Filter::parameter).toArray(String[]::new));
        Window window = asked.window();
        CriteriaBuilder is = entities.getCriteriaBuilder();
        CriteriaQuery<T> query = is.createQuery(type);
        Root<T> row = query.from(type);
        Expression<Long> seq = row.get("seq");
        query.where(Stream.concat(
                                Stream.of(
                                        window.descending() ? is.lt(seq, window.bound()) : is.gt(seq, window.bound())),
                                Stream.of(filters)
                                        .flatMap(filter -> asked
                                                .text(filter.parameter())
                                                .map(typed -> filter.matches(is, row, typed))
                                                .stream()))
                        .toArray(Predicate[]::new))
                .orderBy(window.descending() ? is.desc(seq) : is.asc(seq));
        List<T> rows =
                entities.createQuery(query).setMaxResults(window.limit() + 1).getResultList();
        Page<T> page = window.page(rows, listed -> String.valueOf(((Listed) listed).seq));
        return Replies.ok(new Page<>(views.apply(page.items()), page.next()));
    }

    /** All that belong to some bookings, for an export. */
    public <T extends Listed, V> List<V> ofBookings(Class<T> type, List<UUID> bookingIds, Function<T, V> view) {
        return all(type, "booking_id = any (?1::uuid[])", array(bookingIds), view);
    }

    /**
     * All that meet a condition, oldest first, for an export. It clears the persistence context as it goes, which would
     * otherwise keep two copies of each.
     *
     * @param condition SQL in which {@code ?1} is the value
     */
    public <T extends Listed, V> List<V> all(Class<T> type, String condition, String value, Function<T, V> view) {
        Table table = type.getAnnotation(Table.class);
        String from = " from " + table.schema() + "." + table.name() + " where ";
        List<?> seqs = entities.createNativeQuery("select seq" + from + condition + " order by seq")
                .setParameter(1, value)
                .getResultList();
        List<V> views = new ArrayList<>();
        for (int first = 0; first < seqs.size(); first += STEP) {
            List<?> rows = entities.createNativeQuery("select *" + from + "seq = any (?1::bigint[]) order by seq", type)
                    .setParameter(1, array(seqs.subList(first, Math.min(seqs.size(), first + STEP))))
                    .getResultList();
            rows.stream().map(type::cast).map(view).forEach(views::add);
            entities.clear();
        }
        return views;
    }

    /** Numbers or UUIDs as the text of an array, since JPA binds no arrays. */
    public static String array(List<?> ids) {
        return ids.stream().map(String::valueOf).collect(Collectors.joining(",", "{", "}"));
    }
}
