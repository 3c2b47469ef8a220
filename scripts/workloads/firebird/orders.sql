-- Firebird keeps four digits of a second, so created_at is text.
create table orders (
  id bigint not null primary key, customer_id integer not null, ref char(36) not null, status varchar(12) not null,
  quantity smallint not null, price numeric(12,2) not null, discount double precision, paid boolean not null,
  ship_date date, created_at varchar(26) not null, updated_at timestamp, note varchar(100));
create index orders_customer on orders (customer_id);
