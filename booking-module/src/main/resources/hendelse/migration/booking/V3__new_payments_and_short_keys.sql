alter table booking.bookings
    -- Which of its payments is the current one, from 1, and whether that has ended unpaid.
    add column payment_attempt int not null default 1,
    add column payment_ended boolean not null default false;

-- The season.allocation.computed events that have been carried out.
create table booking.allocations (event_id text primary key);

-- Stands for a tenant's resource in indexes, since the two names together can be too long for one.
create function booking.resource_key(tenant_id text, resource_id text) returns uuid language sql immutable strict
    as $$ select md5(md5(tenant_id) || resource_id)::uuid $$;

alter table booking.bookings
    drop constraint no_double_booking,
    add constraint no_double_booking
        exclude using gist (booking.resource_key(tenant_id, resource_id) with =, tstzrange(starts_at, ends_at) with &&)
        where (state not in ('REJECTED', 'CANCELLED'));

drop index booking.calendar_entries_tenant_id_resource_id_ends_at_idx;
create index on booking.calendar_entries (booking.resource_key(tenant_id, resource_id), ends_at);

alter table booking.calendar_feeds drop constraint calendar_feeds_tenant_id_resource_id_key;
create unique index on booking.calendar_feeds (booking.resource_key(tenant_id, resource_id));
