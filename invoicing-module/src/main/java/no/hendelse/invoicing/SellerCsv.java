package no.hendelse.invoicing;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.Query;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.io.Writer;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.support.Json;
import no.hendelse.platform.CsvDialect;
import no.hendelse.platform.Listings;
import org.apache.commons.csv.CSVPrinter;

/** Writes a seller's documents and payments as CSV, for the seller's own accounts. */
@ApplicationScoped
@Transactional
class SellerCsv {
    private static final int STEP = 2000;

    /** A row for each VAT treatment of each document. A credit note's amounts are negative. */
    private static final String DOCUMENTS = """
            select to_char(i.issue_date, 'YYYY-MM-DD'), case when i.credits is null then 'invoice' else 'credit_note' end, i.number::text,
                   coalesce((select number::text from invoicing.invoices where id = i.credits), ''),
                   i.buyer::json ->> 'organisationNumber', i.buyer::json ->> 'name', coalesce(i.kid, ''), coalesce(to_char(i.due_date, 'YYYY-MM-DD'), ''),
                   ?2::json ->> s.vat, sign * s.net, sign * (s.gross - s.net), sign * s.gross, 'NOK'
            from invoicing.invoices i, lateral (select case when i.credits is null then 1 else -1 end as sign) kind,
                 json_to_recordset(i.subtotals::json) s (vat text, net bigint, gross bigint)
            where i.seq = any (?1::bigint[]) order by i.seq, 9""";

    private static final String PAYMENTS = """
            select to_char(p.day, 'YYYY-MM-DD'), lower(p.state), coalesce(lower(p.doubt), ''), coalesce(i.number::text, ''),
                   coalesce(i.buyer::json ->> 'organisationNumber', ''), coalesce(i.buyer::json ->> 'name', ''),
                   p.kid, p.account, p.bank_reference, p.amount, p.currency
            from invoicing.payments p left join lateral (select * from invoicing.invoices where id = p.invoice_id offset 0) i on true
            where p.seq = any (?1::bigint[]) order by p.seq""";

    private static final String VAT_CODES = Json.MAPPER.writeValueAsString(
            Stream.of(Vat.values()).collect(Collectors.toMap(Vat::name, vat -> vat.accountingCode)));

    @Inject
    Statements sql;

    /** A tenant's rows from the first day to the last, both included. */
    record Choice(String tenantId, LocalDate from, LocalDate until, CsvDialect dialect) {}

    void writeInvoices(Choice choice, Writer out) throws IOException {
        write(
                choice,
                out,
                "invoices",
                "issue_date",
                "date,kind,number,credits,buyer_organisation_number,buyer,kid,due_date,vat_code,net,vat,gross,currency",
                some -> sql.prepare(DOCUMENTS, some, VAT_CODES));
    }

    void writePayments(Choice choice, Writer out) throws IOException {
        write(
                choice,
                out,
                "payments",
                "day",
                "date,state,doubt,invoice,buyer_organisation_number,buyer,kid,account,bank_reference,amount,currency",
                some -> sql.prepare(PAYMENTS, some));
    }

    /** Each row's last column is the currency of its amounts, which are its only numbers. */
    private void write(Choice choice, Writer out, String table, String day, String header, Function<String, Query> rows)
            throws IOException {
        CsvDialect dialect = choice.dialect();
        CSVPrinter csv = dialect.begin(out);
        csv.printRecord(List.of(header.split(",", -1)));
        List<String> seqs = sql.texts(
                "select seq from invoicing.%s where tenant_id = ?1 and %s between ?2::date and ?3::date order by seq"
                        .formatted(table, day),
                choice.tenantId(),
                choice.from().toString(),
                choice.until().toString());
        for (int first = 0; first < seqs.size(); first += STEP) {
            for (Object found : rows.apply(Listings.array(seqs.subList(first, Math.min(seqs.size(), first + STEP))))
                    .getResultList()) {
                Object[] row = (Object[]) found;
                String currency = (String) row[row.length - 1];
                csv.printRecord(Stream.of(row).map(cell -> dialect.cell(cell, currency)));
            }
        }
        csv.flush();
    }
}
