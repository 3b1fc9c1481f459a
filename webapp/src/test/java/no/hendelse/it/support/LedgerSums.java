package no.hendelse.it.support;

/** Checks the tables that spare the ledger from reading its history. */
public final class LedgerSums {
    /** A line for each thing in them that disagrees with that history. */
    public static final String DISAGREEING = """
            select 'the sums of ' || account from (
                select account, currency, debit, credit from ledger.sums
                union all select account, currency, -debit, -credit from ledger.lines join ledger.entries on id = entry_id) both_sides
            group by account, currency having sum(debit) <> 0 or sum(credit) <> 0
            union all
            select 'the journal of ' || id from ledger.entries
            where (id in (select entry_id from ledger.open_entries)) = (id in (select entry_id from ledger.journal_entries))
            union all
            select 'the withholding of ' || booking_id from ledger.entries join ledger.lines on id = entry_id and account like 'payable:%'
            group by booking_id, account, currency
            having (booking_id in (select booking_id from ledger.reservations where amount > 0)
                    or booking_id in (table ledger.cancelled_bookings) and sum(credit - debit) > 0)
               and (substr(account, 9), booking_id) not in (table ledger.withheld_bookings)""";

    private LedgerSums() {}
}
