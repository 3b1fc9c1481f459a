package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.io.Writer;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.CsvDialect;
import no.hendelse.platform.Listings;
import org.apache.commons.csv.CSVPrinter;

/** Closes days, and writes them as CSV. */
@ApplicationScoped
@Transactional
class Journals {
    private static final int STEP = 2000;

    private static final String LOCK = "select pg_advisory_xact_lock(hashtext('journal'))";

    private static final String CLOSE = """
            with closed as (delete from ledger.open_entries where created_at < ?2::timestamptz returning entry_id)
            insert into ledger.journal_entries (entry_id, day) select entry_id, ?1::date from closed""";

    private static final String ENTRIES = """
            select (select seq from ledger.entries where id = entry_id) from ledger.journal_entries where day = ?1::date order by 1""";

    private static final String LINES = """
            select to_char(e.created_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS'), e.id::text, lower(e.kind), coalesce(e.tenant_id, ''),
                   coalesce(e.booking_id::text, ''), coalesce(e.reason, e.reference), l.account, l.debit, l.credit, e.currency
            from ledger.entries e, lateral (select * from ledger.lines where entry_id = e.id offset 0) l
            where e.seq = any (?1::bigint[])
            order by e.seq, l.credit""";

    @Inject
    EntityManager entities;

    /** Takes all that no journal has, up to the end of that day in the books' zone. A day that is closed stays as it is. */
    void close(LocalDate day) {
        entities.createNativeQuery(LOCK).getResultList();
        if (!isClosed(day)) {
            entities.persist(new Journal(
                    day,
                    entities.createNativeQuery(CLOSE)
                            .setParameter(1, day.toString())
                            .setParameter(2, BooksZone.endOf(day).atOffset(ZoneOffset.UTC))
                            .executeUpdate()));
        }
    }

    boolean isClosed(LocalDate day) {
        return entities.find(Journal.class, day) != null;
    }

    void write(LocalDate day, CsvDialect dialect, Writer out) throws IOException {
        CSVPrinter csv = dialect.begin(out);
        csv.printRecord(
                "time_utc",
                "entry",
                "kind",
                "tenant",
                "booking",
                "reference",
                "account",
                "debit",
                "credit",
                "currency");
        List<?> entries = entities.createNativeQuery(ENTRIES)
                .setParameter(1, day.toString())
                .getResultList();
        for (int first = 0; first < entries.size(); first += STEP) {
            String some = Listings.array(entries.subList(first, Math.min(entries.size(), first + STEP)));
            for (Object[] row : Books.rows(entities.createNativeQuery(LINES).setParameter(1, some))
                    .toList()) {
                String currency = (String) row[9];
                csv.printRecord(Stream.of(row).map(cell -> dialect.cell(cell, currency)));
            }
        }
        csv.flush();
    }
}
