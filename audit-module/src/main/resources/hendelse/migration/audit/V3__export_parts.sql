-- Each module's part of an export, as JSON. One at a time fits in the heap where all together may not.
create table audit.export_parts (
    request_id uuid not null references audit.requests on delete cascade,
    name       text not null,
    json       text not null,
    primary key (request_id, name)
);

insert into audit.export_parts select id, key, value::text from audit.requests, json_each(data::json);

alter table audit.requests drop column data;
