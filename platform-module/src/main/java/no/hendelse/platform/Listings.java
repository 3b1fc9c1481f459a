package no.hendelse.platform;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Expression;
import jakarta.persistence.criteria.Root;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import no.hendelse.bus.operations.Window;
import no.hendelse.http.Query;
import no.hendelse.http.Replies;

/** Answers list requests a page at a time. */
@ApplicationScoped
@Transactional
public class Listings {
    @Inject
    EntityManager entities;

    public <T extends Listed> Response all(Class<T> type, UriInfo uri, Function<T, Object> view) {
        return page(type, new Query(uri).window(), Optional.empty(), view);
    }

    /** For an entity with a {@code bookingId}, which the parameter of that name filters on. */
    public <T extends Listed> Response byBooking(Class<T> type, UriInfo uri, Function<T, Object> view) {
        Query query = new Query(uri, "bookingId");
        return page(type, query.window(), query.uuid("bookingId"), view);
    }

    private <T extends Listed> Response page(
            Class<T> type, Window window, Optional<UUID> bookingId, Function<T, Object> view) {
        CriteriaBuilder is = entities.getCriteriaBuilder();
        CriteriaQuery<T> query = is.createQuery(type);
        Root<T> row = query.from(type);
        Expression<Long> seq = row.get("seq");
        var beyond = window.descending() ? is.lt(seq, window.bound()) : is.gt(seq, window.bound());
        query.where(bookingId
                        .map(id -> is.and(beyond, is.equal(row.get("bookingId"), id)))
                        .orElse(beyond))
                .orderBy(window.descending() ? is.desc(seq) : is.asc(seq));
        List<T> rows =
                entities.createQuery(query).setMaxResults(window.limit() + 1).getResultList();
        return Replies.ok(window.page(rows, listed -> String.valueOf(((Listed) listed).seq))
                .map(view));
    }
}
