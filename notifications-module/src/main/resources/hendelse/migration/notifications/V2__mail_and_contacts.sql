-- One event can concern several people.
alter table notifications.notifications add column id text, add column mailed_at timestamptz;
update notifications.notifications set id = event_id;
alter table notifications.notifications drop constraint notifications_pkey, add primary key (id);

create index on notifications.notifications (lower(recipient));
create index on notifications.bookers (lower(email));

-- Where a user or a tenant is reached. The id is user:ID or tenant:ID.
create table notifications.contacts (
    id    text primary key,
    email text not null,
    name  text,
    as_of timestamptz not null
);

create index on notifications.contacts (lower(email));
