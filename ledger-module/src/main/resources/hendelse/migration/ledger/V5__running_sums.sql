-- Three tables that spare the ledger from reading its history. Each can be worked out from the other tables, as it is here.
lock ledger.entries, ledger.lines in share mode;

-- An account's rows add up to its lines. Each line adds a row, so that no two bookings wait for one account, and the close
-- of a day merges the rows.
create table ledger.sums (
    account  text not null,
    currency text not null,
    debit    bigint not null,
    credit   bigint not null
);
create index on ledger.sums (account, currency);

insert into ledger.sums
select l.account, e.currency, sum(l.debit), sum(l.credit) from ledger.lines l join ledger.entries e on e.id = l.entry_id group by 1, 2;

create function ledger.add_to_sums() returns trigger language plpgsql as $$
begin
    insert into ledger.sums select new.account, currency, new.debit, new.credit from ledger.entries where id = new.entry_id;
    return null;
end $$;
create trigger add_to_sums after insert on ledger.lines for each row execute function ledger.add_to_sums();

drop index ledger.lines_account_idx;

-- The entries that no journal has yet.
create table ledger.open_entries (
    entry_id   uuid not null,
    created_at timestamptz not null
);

insert into ledger.open_entries
select id, created_at from ledger.entries e where not exists (select from ledger.journal_entries j where j.entry_id = e.id);

create function ledger.add_to_open_entries() returns trigger language plpgsql as $$
begin
    insert into ledger.open_entries values (new.id, new.created_at);
    return null;
end $$;
create trigger add_to_open_entries after insert on ledger.entries for each row execute function ledger.add_to_open_entries();

-- The bookings with money on a tenant's payable that must stay out of payouts: they have a refund on its way, or are
-- cancelled and have money left.
create table ledger.withheld_bookings (
    tenant_id  text not null,
    booking_id uuid not null,
    primary key (tenant_id, booking_id)
);

insert into ledger.withheld_bookings
select distinct substr(l.account, length('payable:') + 1), e.booking_id
from ledger.entries e join ledger.lines l on l.entry_id = e.id and l.account like 'payable:%'
where e.booking_id in (select booking_id from ledger.cancelled_bookings union select booking_id from ledger.reservations where amount > 0)
group by l.account, e.currency, e.booking_id
having sum(l.credit - l.debit) > 0 or e.booking_id in (select booking_id from ledger.reservations where amount > 0);

drop index ledger.payouts_tenant_id_currency_idx;
create index payouts_of_tenant on ledger.payouts (tenant_id, seq);
