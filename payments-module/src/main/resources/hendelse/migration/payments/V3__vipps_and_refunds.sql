alter table payments.payments
    drop constraint payments_state_check,
    add check (state in ('CREATED', 'PENDING', 'FAILED', 'AUTHORIZED', 'CANCELLED', 'CAPTURED', 'MISMATCHED')),
    add column redirect_url text,
    add column booking_cancelled boolean not null default false,
    add column refund_events int not null default 0;

-- The captures and refunds that Vipps has called back about.
create table payments.operations (
    payment_id   uuid not null references payments.payments on delete cascade,
    operation_id text not null,
    amount       bigint not null,
    primary key (payment_id, operation_id)
);

create table payments.refunds (
    id               uuid primary key,
    seq              bigint generated always as identity unique,
    payment_id       uuid not null references payments.payments on delete cascade,
    provider_id      text,
    amount           bigint not null check (amount > 0),
    state            text not null check (state in ('REQUESTED', 'SENT', 'PENDING', 'SUCCEEDED', 'FAILED')),
    booked           boolean not null,
    for_cancellation boolean not null,
    failure          text,
    failed_at        timestamptz,
    created_at       timestamptz not null,
    unique (payment_id, provider_id),
    check (not booked or state = 'SUCCEEDED'),
    check ((failed_at is not null) = (state = 'FAILED'))
);

create index on payments.refunds (failed_at) where failed_at is not null;
