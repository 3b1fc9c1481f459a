create extension if not exists btree_gist;

create table booking.bookings (
    id            uuid primary key,
    seq           bigint generated always as identity unique,
    tenant_id     text not null,
    resource_id   text not null,
    email         text not null,
    starts_at     timestamptz not null,
    ends_at       timestamptz not null check (ends_at > starts_at),
    amount        bigint not null check (amount > 0),
    currency      text not null,
    provider      text not null,
    state         text not null check (state in ('PENDING_APPROVAL', 'APPROVED', 'PAID', 'REJECTED')),
    payment_state text not null,
    created_at    timestamptz not null,
    check (state <> 'PAID' or payment_state = 'CAPTURED'),
    constraint no_double_booking
        exclude using gist (tenant_id with =, resource_id with =, tstzrange(starts_at, ends_at) with &&)
        where (state <> 'REJECTED')
);
