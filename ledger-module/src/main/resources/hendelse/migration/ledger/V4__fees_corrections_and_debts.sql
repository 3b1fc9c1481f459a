-- A fee or a settlement is no tenant's, and a correction may be several tenants'.
alter table ledger.entries
    alter tenant_id drop not null,
    add column reason text;

drop index ledger.entries_tenant_id_currency_idx;
create index on ledger.lines (account) where account like 'payable:%';

-- The tenants that have been paid more than they are owed, and since when.
create table ledger.debts (
    tenant_id text not null,
    currency  text not null,
    amount    bigint not null check (amount > 0),
    since     timestamptz not null default now(),
    primary key (tenant_id, currency)
);

insert into ledger.debts
select e.tenant_id, e.currency, sum(l.debit - l.credit), max(e.created_at) filter (where l.debit > 0)
from ledger.entries e join ledger.lines l on l.entry_id = e.id and l.account = 'payable:' || e.tenant_id
group by 1, 2 having sum(l.debit - l.credit) > 0;

alter table ledger.payouts add column uncovered_at timestamptz;
