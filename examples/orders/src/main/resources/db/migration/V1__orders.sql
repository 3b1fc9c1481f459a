create table purchase (
    id        varchar(36) primary key,
    paid      boolean not null,
    reserved  boolean not null,
    cancelled boolean not null
);

create table order_row (
    id       varchar(36) primary key,
    tenant   text,
    status   text not null,
    position bigint not null
);
