create table invoicing.sellers (
    tenant_id   text primary key,
    -- What documents say of the seller, as JSON.
    party       text not null,
    terms       text not null,
    email       text,
    -- Raised under the row's lock, in the transaction that uses the number. A sequence would leave gaps.
    next_number bigint not null
);

create index on invoicing.sellers (lower(email));

-- Every account that a seller has had, since an invoice is paid to the account that it names.
create table invoicing.accounts (
    account   text not null,
    tenant_id text not null references invoicing.sellers on delete cascade,
    primary key (account, tenant_id)
);

-- Invoices and credit notes. The trigger below says which columns may change.
create table invoicing.invoices (
    id              uuid primary key,
    seq             bigint generated always as identity unique,
    tenant_id       text not null,
    number          bigint not null,
    -- For a credit note, the invoice that it corrects.
    credits         uuid references invoicing.invoices,
    seller          text not null,
    buyer           text not null,
    account         text not null,
    kid             text,
    amount          bigint not null check (amount > 0),
    vat_amount      bigint not null,
    -- The sums for each VAT treatment, as JSON.
    subtotals       text not null,
    issue_date      date not null,
    due_date        date,
    created_at      timestamptz not null,

    paid            bigint not null check (paid >= 0),
    credited        bigint not null check (credited between 0 and amount),
    -- How often the invoice has become paid or unpaid.
    settlements     int not null,
    balance_at      timestamptz not null,
    overdue_told    boolean not null,

    transport       text not null check (transport in ('WAITING', 'QUEUED', 'HANDED_OVER', 'DELIVERED', 'FAILED')),
    transport_at    timestamptz not null,
    transport_error text,
    -- How often it has been queued for the access point.
    submissions     int not null,

    unique (tenant_id, number),
    unique (kid, account),
    check ((credits is null) = (kid is not null and due_date is not null))
);

create index on invoicing.invoices (tenant_id, seq);
-- No index begins with the account. A plan that was made while the table was empty could take that index for any lookup.
create index on invoicing.invoices (number, account);
create index on invoicing.invoices ((amount - credited - paid), account) where paid + credited < amount and credits is null;
create index on invoicing.invoices (tenant_id, issue_date);
create index on invoicing.invoices (credits) where credits is not null;
create index on invoicing.invoices (due_date) where not overdue_told and paid + credited < amount and credits is null;
create index on invoicing.invoices (balance_at) where paid + credited > amount;
create index on invoicing.invoices (transport, transport_at) where transport in ('HANDED_OVER', 'FAILED');

-- Each document as it was issued. The key is the secret in the address of the seller's copy.
create table invoicing.documents (
    invoice_id uuid primary key references invoicing.invoices,
    copy_key   uuid not null unique,
    keep_until date not null,
    xml        bytea not null
);

create function invoicing.refuse_change() returns trigger language plpgsql as $$
begin
    raise exception 'An issued document never changes. Issue a credit note instead';
end $$;

create trigger unchanged before update or truncate on invoicing.documents execute function invoicing.refuse_change();
create trigger kept before delete on invoicing.documents
    for each row when (old.keep_until >= current_date) execute function invoicing.refuse_change();
create trigger unchanged
    before update of id, tenant_id, number, credits, seller, account, kid, amount, vat_amount, subtotals, issue_date, due_date or delete
    on invoicing.invoices execute function invoicing.refuse_change();

-- The bookings that are to be invoiced, or have been.
create table invoicing.items (
    booking_id     uuid primary key,
    tenant_id      text not null,
    resource_id    text not null,
    starts_at      timestamptz not null,
    ends_at        timestamptz not null,
    amount         bigint not null,
    vat            text not null,
    buyer_number   text not null,
    buyer          jsonb not null,
    cancelled      boolean not null,
    -- Whether its booker has been erased, so that its documents are deleted once the law allows.
    erased         boolean not null default false,
    invoice_id     uuid references invoicing.invoices,
    credit_note_id uuid references invoicing.invoices,
    created_at     timestamptz not null default now()
);

create index on invoicing.items (tenant_id, buyer_number, ends_at) where invoice_id is null and not cancelled;
create index on invoicing.items (invoice_id) where invoice_id is not null;
create index on invoicing.items (credit_note_id) where credit_note_id is not null;
create index items_to_credit on invoicing.items (invoice_id) where cancelled and invoice_id is not null and credit_note_id is null;
create index on invoicing.items (booking_id) where erased;

-- Every cancelled booking, so that an approval which comes later is not invoiced.
create table invoicing.cancellations (booking_id uuid primary key);

-- The sellers for whom the last run could not do everything, and why.
create table invoicing.left_out (
    tenant_id text primary key,
    reason    text not null,
    since     timestamptz not null
);

-- The bank files that have been read, by a digest of what they say.
create table invoicing.bank_files (
    id         uuid primary key,
    created_at timestamptz not null default now()
);

-- Money into or out of a seller's account. An amount that went out is negative.
create table invoicing.payments (
    id             uuid primary key,
    seq            bigint generated always as identity unique,
    -- Null for a repayment that an operator has recorded.
    file_id        uuid references invoicing.bank_files,
    tenant_id      text,
    account        text not null,
    kid            text not null,
    -- A payment that an invoice takes only a part of is split into two rows, whose amounts add up to the stated one.
    stated         bigint not null,
    amount         bigint not null,
    currency       text not null,
    day            date not null,
    bank_reference text not null,
    state          text not null check (state in ('BOOKED', 'WAITING', 'DISMISSED')),
    -- Why it was not booked at once.
    doubt          text,
    invoice_id     uuid references invoicing.invoices,
    -- The other invoices whose number or KID the payer has written, as an array's text.
    mentioned      text not null,
    created_at     timestamptz not null
);

create index on invoicing.payments (kid, day, stated);
create index on invoicing.payments (tenant_id, seq);
create index on invoicing.payments (tenant_id, day);
create index on invoicing.payments (invoice_id) where state = 'WAITING';
