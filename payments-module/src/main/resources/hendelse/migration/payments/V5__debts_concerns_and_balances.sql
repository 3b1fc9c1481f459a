alter table payments.refunds
    -- What the booker is still owed because of this refund, and how much of it can still make up for earlier ones.
    add column owed bigint not null default 0 check (owed between 0 and amount),
    add column spare bigint not null default 0 check (spare between 0 and amount),
    -- Whether the provider must be asked for its other refunds before this one is made.
    add column cautious boolean not null default false,
    add column bank_reference text;

-- Nothing says which of the stored refunds replaced a failed one, so any later one may have.
update payments.refunds set owed = case when state in ('FAILED', 'SENT') then amount else 0 end, spare = amount
where payment_id in (select payment_id from payments.refunds where state = 'FAILED');

drop index payments.refunds_failed_at_idx;
drop index payments.payments_refused_at_idx;
drop index payments.disputes_respond_by_idx;

-- With refunds from the bank as well, more can go back than came in.
alter table payments.payments
    drop constraint payments_check,
    add constraint refunded_is_not_negative check (refunded >= 0);

-- What an operator should look at, and since when. The time is far in the future for what an operator has dismissed.
create table payments.concerns (
    payment_id uuid not null references payments.payments on delete cascade,
    concern    text not null,
    since      timestamptz not null,
    primary key (payment_id, concern)
);
create index on payments.concerns (concern, since);

alter table payments.unknown_money add column dismissed boolean not null default false;

-- How far each provider's balance has been read, and why it cannot be read, if the provider refuses.
create table payments.balance_readings (
    provider   text primary key,
    cursor     text not null default '',
    -- Lines from before this have been passed over.
    since      timestamptz not null default 'epoch',
    refusal    text,
    refused_at timestamptz
);

-- Every line that has been read, so that none counts twice.
create table payments.balance_lines (
    provider text not null,
    id       text not null,
    primary key (provider, id)
);

-- The lines that match no payment of ours. The subject is their intent or reference, or else their own id.
create table payments.unmatched_lines (
    provider          text not null,
    id                text not null,
    subject           text not null,
    type              text not null,
    at                timestamptz not null,
    amount            bigint not null,
    currency          text not null,
    original_amount   bigint not null,
    original_currency text not null,
    dismissed         boolean not null default false,
    primary key (provider, id)
);
create index on payments.unmatched_lines (subject);
create index on payments.unmatched_lines (at) where not dismissed;
