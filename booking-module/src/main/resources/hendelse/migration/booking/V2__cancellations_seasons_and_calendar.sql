alter table booking.bookings
    drop constraint bookings_state_check,
    add check (state in ('PENDING_APPROVAL', 'APPROVED', 'PAID', 'REJECTED', 'CANCELLED')),
    -- A season's slot is paid for elsewhere.
    add column season_id text,
    drop constraint bookings_amount_check,
    alter currency drop not null,
    alter provider drop not null,
    add check (case when season_id is null then amount > 0 and currency is not null and provider is not null else amount = 0 end),
    -- What the last refund event said, and its number.
    add column remaining bigint,
    add column refund_sequence int not null default 0,
    drop constraint no_double_booking,
    add constraint no_double_booking
        exclude using gist (tenant_id with =, resource_id with =, tstzrange(starts_at, ends_at) with &&)
        where (state not in ('REJECTED', 'CANCELLED'));

create index on booking.bookings (lower(email));

-- A cancelled booking keeps its row, so that an approval which comes again does not bring it back.
create table booking.calendar_entries (
    booking_id  uuid primary key,
    tenant_id   text not null,
    resource_id text,
    starts_at   timestamptz,
    ends_at     timestamptz,
    cancelled   boolean not null,
    created_at  timestamptz not null default now()
);

create index on booking.calendar_entries (tenant_id, resource_id, ends_at);

insert into booking.calendar_entries (booking_id, tenant_id, resource_id, starts_at, ends_at, cancelled)
select id, tenant_id, resource_id, starts_at, ends_at, false from booking.bookings where state in ('APPROVED', 'PAID');

create table booking.calendar_feeds (
    id          uuid primary key default gen_random_uuid(),
    tenant_id   text not null,
    resource_id text not null,
    unique (tenant_id, resource_id)
);
