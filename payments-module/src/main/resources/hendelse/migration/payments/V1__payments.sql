create table payments.payments (
    id                uuid primary key,
    seq               bigint generated always as identity unique,
    booking_id        uuid not null unique,
    tenant_id         text not null,
    provider          text not null,
    state             text not null check (state in ('CREATED', 'PENDING', 'FAILED', 'CANCELLED', 'CAPTURED', 'MISMATCHED')),
    amount            bigint not null check (amount > 0),
    currency          text not null,
    intent_id         text,
    client_secret     text,
    captured          bigint not null,
    captured_currency text,
    refunded          bigint not null check (refunded between 0 and captured),
    created_at        timestamptz not null,
    unique (provider, intent_id),
    check ((intent_id is null) = (state = 'CREATED')),
    check ((captured > 0) = (state in ('CAPTURED', 'MISMATCHED'))),
    check (state <> 'CAPTURED' or (captured = amount and captured_currency = currency))
);

create table payments.failed_tries (
    payment_id uuid not null references payments.payments on delete cascade,
    try_id     text not null,
    primary key (payment_id, try_id)
);
