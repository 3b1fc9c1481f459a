create or replace function eventbus.schema_version() returns int language sql immutable as $$ select 10 $$;

-- An outside event from before this time is erased as it arrives. It lies ahead while the erasure runs.
-- Earlier builds kept no time, so their erasures count from this migration.
alter table eventbus.erased_keys add column erased_at timestamptz not null default now();

-- Where each build that has run here has personal data, so that any node can erase an event that only another can read.
create table eventbus.outlines (
    -- Empty for the context.
    topic   text collate "C" not null,
    version int not null,
    digest  uuid not null,
    outline text not null,
    primary key (topic, version, digest)
);

-- When the bridge last had no message waiting. A message that tells no time of its own reached the broker after this.
alter table eventbus.bridges add column drained_at timestamptz not null default 'epoch';
