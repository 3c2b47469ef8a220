-- A made-up shop, with the things that migrations get wrong.
create schema shop;
create type shop.order_state as enum ('new', 'paid', 'shipped', 'returned');

create table shop.customer (
  id int generated always as identity primary key,
  last_name text not null, tags text[], settings jsonb, valid_until timestamptz);
insert into shop.customer (last_name, tags, settings, valid_until)
select case g when 1 then 'Smith' else 'Customer ' || g end,
       case when g % 3 = 0 then array['newsletter', 'größe ' || g % 5] end,
       jsonb_build_object('theme', case when g % 2 = 0 then 'dark' end, 'limit', g * 1.50),
       case when g % 10 = 0 then 'infinity' else timestamptz '2030-01-01 00:00+00' + g * interval '1 h' end
from generate_series(1, 2000) g;

create table shop.product (
  sku uuid primary key, name text not null unique, price numeric(10, 2) check (price > 0), photo bytea);
insert into shop.product
select lpad(to_hex(g), 32, '0')::uuid, 'Product ' || g, g * 0.37, sha256(g::text::bytea)
from generate_series(1, 500) g;

create table shop.purchase (
  id bigserial, customer int not null references shop.customer, sku uuid not null references shop.product,
  state shop.order_state not null, placed timestamp not null, primary key (id, placed))
  partition by range (placed);
create table shop.purchase_2024 partition of shop.purchase for values from ('2024-01-01') to ('2025-01-01');
create table shop.purchase_later partition of shop.purchase default;
create index on shop.purchase (customer);
insert into shop.purchase (customer, sku, state, placed)
select 1 + g % 2000, lpad(to_hex(1 + g % 500), 32, '0')::uuid, (enum_range(null::shop.order_state))[1 + g % 4],
       timestamp '2024-03-31 02:30:00.000001' + g * interval '17 min'
from generate_series(0, 49999) g;

create view shop.spending as select customer, count(*) from shop.purchase group by 1;
