package no.hendelse.platform;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Predicate;
import jakarta.persistence.criteria.Root;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import no.hendelse.bus.operations.Window;
import no.hendelse.http.Input;
import no.hendelse.http.Query;
import no.hendelse.http.Replies;

/** Answers list requests a page at a time. */
@ApplicationScoped
@Transactional
public class Listings {
    @Inject
    EntityManager entities;

    /** The query parameters that a list can be filtered by. Each is named as the entity's attribute. */
    public enum By {
        BOOKING("bookingId"),
        TENANT("tenantId"),
        RECIPIENT("recipient");

        private final String name;

        By(String name) {
            this.name = name;
        }

        private Predicate matches(CriteriaBuilder is, Root<?> row, String typed) {
            return switch (this) {
                case BOOKING -> is.equal(row.get(name), Input.uuid(name, typed));
                case TENANT -> is.equal(row.get(name), typed);
                case RECIPIENT -> is.equal(is.lower(row.get(name)), is.lower(is.literal(typed)));
            };
        }
    }

    public <T extends Listed> Response list(Class<T> type, UriInfo uri, Function<T, Object> view, By... filters) {
        Query asked =
                new Query(uri, Stream.of(filters).map(filter -> filter.name).toArray(String[]::new));
        Window window = asked.window();
        CriteriaBuilder is = entities.getCriteriaBuilder();
        CriteriaQuery<T> query = is.createQuery(type);
        Root<T> row = query.from(type);
        Expression<Long> seq = row.get("seq");
        query.where(Stream.concat(
                                Stream.of(
                                        window.descending() ? is.lt(seq, window.bound()) : is.gt(seq, window.bound())),
                                Stream.of(filters)
                                        .flatMap(
                                                filter -> asked
                                                        .text(filter.name)
                                                        .map(typed -> filter.matches(is, row, typed))
                                                        .stream()))
                        .toArray(Predicate[]::new))
                .orderBy(window.descending() ? is.desc(seq) : is.asc(seq));
        List<T> rows =
                entities.createQuery(query).setMaxResults(window.limit() + 1).getResultList();
        return Replies.ok(window.page(rows, listed -> String.valueOf(((Listed) listed).seq))
                .map(view));
    }

    /** All that belong to some bookings, for an export. */
    public <T extends Listed> List<T> ofBookings(Class<T> type, List<UUID> bookingIds) {
        return bookingIds.stream()
                .flatMap(id -> entities
                        .createQuery(
                                "select e from " + type.getSimpleName() + " e where e.bookingId = :id order by e.seq",
                                type)
                        .setParameter("id", id)
                        .getResultList()
                        .stream())
                .toList();
    }
}
