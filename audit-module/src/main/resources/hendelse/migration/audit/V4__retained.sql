-- What an erasure had to leave: a JSON object with a sentence for each module that has kept something.
alter table audit.requests add column retained text not null default '{}';
