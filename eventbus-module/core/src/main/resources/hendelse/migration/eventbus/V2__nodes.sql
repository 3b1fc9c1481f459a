-- One row for each running deployment. Whoever finds a row lapsed deletes it and ends that node's transactions.
create table eventbus.nodes (
    id        text primary key,
    name      text not null,
    broker_up boolean not null,
    seen_at   timestamptz not null
);

-- The nodes that began an attempt behind a start mark and never ended it. Null is the usual case, and takes no room.
alter table eventbus.outbox_deliveries add column unfinished_starts text[];
