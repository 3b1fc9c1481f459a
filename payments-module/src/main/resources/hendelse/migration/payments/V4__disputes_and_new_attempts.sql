alter table payments.payments
    -- Which of its booking's payments it is, from 1. It is 0 for money that came with no payment waiting for it.
    add column attempt int not null default 1,
    add column superseded boolean not null default false,
    -- What chargebacks have taken and not returned.
    add column disputed bigint not null default 0,
    -- What the last payment.refund.reserved said, and its number.
    add column reserved bigint not null default 0,
    add column reserved_events int not null default 0,
    add column refusal text,
    add column refused_at timestamptz,
    drop constraint payments_booking_id_key,
    drop constraint payments_state_check,
    add check (state in ('CREATED', 'PENDING', 'FAILED', 'AUTHORIZED', 'CANCELLED', 'MISMATCHED', 'CAPTURED', 'UNCLAIMED')),
    drop constraint payments_check1,
    add constraint has_intent check (state = 'CANCELLED' or (intent_id is null) = (state = 'CREATED')),
    drop constraint payments_check2,
    add constraint has_money check ((captured > 0) = (state in ('MISMATCHED', 'CAPTURED', 'UNCLAIMED')));

create index on payments.payments (booking_id);
create unique index on payments.payments (booking_id, attempt) where attempt > 0;
create index on payments.payments (refused_at) where refused_at is not null;

-- How often the provider has said "not now". A request stays rejected under its idempotency key, so each needs a new one.
alter table payments.refunds add column rejections int not null default 0;

create table payments.disputes (
    id          uuid primary key,
    seq         bigint generated always as identity unique,
    payment_id  uuid not null references payments.payments on delete cascade,
    provider_id text not null,
    state       text not null check (state in ('INQUIRY', 'DROPPED', 'OPEN', 'LOST', 'WON')),
    amount      bigint not null check (amount > 0),
    currency    text not null,
    reason      text not null,
    respond_by  timestamptz,
    returned    bigint not null check (returned between 0 and amount),
    -- The state and the returned amount that events have told of so far.
    told        text not null,
    told_returned bigint not null,
    created_at  timestamptz not null,
    unique (payment_id, provider_id)
);
create index on payments.disputes (respond_by) where state in ('INQUIRY', 'OPEN');

-- Captures, and their refunds with a negative amount, that look like ours but name no tenant. They are shown and not booked.
create table payments.unknown_money (
    intent_id    text not null,
    operation_id text not null,
    provider     text not null,
    amount       bigint not null,
    currency     text not null,
    reported_at  timestamptz not null,
    primary key (intent_id, operation_id)
);
