-- What people who have been erased are known by: their ids, and a hash of each address. A late webhook is checked against it.
create table eventbus.erased_keys (key text collate "C" primary key);

-- A recurring topic is no history.
update eventbus.runs
set topics = array(select unnest(topics) except select topic from eventbus.schedules)
where kind = 'backfill' and state = 'running';
