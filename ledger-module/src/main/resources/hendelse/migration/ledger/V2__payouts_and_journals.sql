create index on ledger.entries (tenant_id, currency);

-- Their money is held back from payouts, since it is on its way back to the booker.
create table ledger.cancelled_bookings (booking_id uuid primary key);

create table ledger.payouts (
    id             uuid primary key,
    seq            bigint generated always as identity unique,
    tenant_id      text not null,
    amount         bigint not null check (amount > 0),
    currency       text not null,
    bank_reference text,
    completed_at   timestamptz,
    created_at     timestamptz not null,
    check ((bank_reference is null) = (completed_at is null))
);

create index on ledger.payouts (tenant_id, currency);

create table ledger.statement_lines (
    reference   text primary key,
    seq         bigint generated always as identity unique,
    tenant_id   text not null,
    kind        text not null,
    description text not null,
    amount      bigint not null,
    currency    text not null,
    created_at  timestamptz not null
);

create index on ledger.statement_lines (tenant_id, seq);

create table ledger.journals (
    day        date primary key,
    seq        bigint generated always as identity unique,
    entries    int not null,
    created_at timestamptz not null
);

-- An entry is in one journal, and a journal never changes. One that commits after its day has closed goes in the next.
create table ledger.journal_entries (
    entry_id uuid primary key references ledger.entries,
    day      date not null references ledger.journals deferrable initially deferred
);

create index on ledger.journal_entries (day);

create trigger append_only before update or delete or truncate on ledger.journal_entries
    execute function ledger.refuse_change();

-- A payout has no event that it comes from.
alter table ledger.entries alter event_id drop not null;

-- For Jakarta Batch, which makes its own tables. server.xml puts them in the live database.
create schema if not exists jbatch;
