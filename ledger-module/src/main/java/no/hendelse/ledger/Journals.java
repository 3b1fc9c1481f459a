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
import no.hendelse.catalog.Money;
import no.hendelse.platform.BooksZone;
import org.apache.commons.csv.CSVPrinter;

/** Closes days, and writes them as CSV. */
@ApplicationScoped
@Transactional
class Journals {
    private static final int STEP = 2000;

    private static final String LOCK = "select pg_advisory_xact_lock(hashtext('journal'))";

    private static final String CLOSE = """
            insert into ledger.journal_entries (entry_id, day)
            select id, ?1::date from ledger.entries e
            where created_at < ?2::timestamptz
              and not exists (select from ledger.journal_entries j where j.entry_id = e.id)""";

    private static final String LINES = """
            select e.seq, to_char(e.created_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS'), e.id::text, lower(e.kind), coalesce(e.tenant_id, ''),
                   coalesce(e.booking_id::text, ''), coalesce(e.reason, e.reference), l.account, l.debit, l.credit, e.currency
            from (select e.* from ledger.journal_entries j join ledger.entries e on e.id = j.entry_id
                  where j.day = ?1::date and e.seq > ?2 order by e.seq limit ?3) e
            join ledger.lines l on l.entry_id = e.id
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
        // Without the byte order mark, Excel reads the file in the machine's code page.
        out.write('\uFEFF');
        CSVPrinter csv = new CSVPrinter(out, dialect.format());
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
        long after = 0;
        List<?> rows;
        do {
            rows = entities.createNativeQuery(LINES)
                    .setParameter(1, day.toString())
                    .setParameter(2, after)
                    .setParameter(3, STEP)
                    .getResultList();
            for (Object found : rows) {
                Object[] row = (Object[]) found;
                String currency = (String) row[10];
                csv.printRecord(Stream.of(row)
                        .skip(1)
                        .map(cell -> cell instanceof Long minor
                                ? dialect.number(new Money(minor, currency).major())
                                : dialect.text((String) cell)));
                after = (Long) row[0];
            }
        } while (!rows.isEmpty());
        csv.flush();
    }
}
