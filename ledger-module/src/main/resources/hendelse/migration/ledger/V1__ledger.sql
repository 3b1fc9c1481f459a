create table ledger.entries (
    id         uuid primary key,
    seq        bigint generated always as identity unique,
    kind       text not null,
    reference  text not null,
    booking_id uuid,
    tenant_id  text not null,
    event_id   text not null,
    amount     bigint not null check (amount > 0),
    currency   text not null,
    created_at timestamptz not null,
    unique (kind, reference)
);
create index on ledger.entries (booking_id);

create table ledger.lines (
    entry_id uuid not null references ledger.entries,
    account  text not null,
    debit    bigint not null check (debit >= 0),
    credit   bigint not null check (credit >= 0),
    primary key (entry_id, account),
    check ((debit = 0) <> (credit = 0))
);

-- Each side must equal the entry's amount, which also keeps a balanced pair from being added to an old entry.
create function ledger.check_balance() returns trigger language plpgsql as $$
declare
    entry uuid := to_jsonb(new) ->> tg_argv[0];
begin
    if not exists (select from ledger.entries e join ledger.lines l on l.entry_id = e.id
                   where e.id = entry
                   group by e.id
                   having sum(l.debit) = e.amount and sum(l.credit) = e.amount) then
        raise exception 'The ledger entry % does not balance', entry using errcode = 'check_violation';
    end if;
    return null;
end $$;

create constraint trigger balanced after insert on ledger.entries
    deferrable initially deferred for each row execute function ledger.check_balance('id');
create constraint trigger balanced after insert on ledger.lines
    deferrable initially deferred for each row execute function ledger.check_balance('entry_id');

create function ledger.refuse_change() returns trigger language plpgsql as $$
begin
    raise exception 'The ledger is append-only. Post a correcting entry instead';
end $$;

create trigger append_only before update or delete or truncate on ledger.entries
    execute function ledger.refuse_change();
create trigger append_only before update or delete or truncate on ledger.lines
    execute function ledger.refuse_change();
