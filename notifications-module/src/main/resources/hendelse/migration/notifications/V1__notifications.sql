create table notifications.bookers (
    booking_id  uuid primary key,
    email       text not null,
    resource_id text not null
);

create table notifications.notifications (
    event_id   text primary key,
    seq        bigint generated always as identity unique,
    topic      text not null,
    booking_id uuid,
    recipient  text not null,
    subject    text not null,
    body       text not null,
    created_at timestamptz not null
);
create index on notifications.notifications (booking_id);
