create table orders (
  id bigint primary key, customer_id int not null, ref char(36) not null, status varchar(12) not null,
  quantity smallint not null, price decimal(12,2) not null, discount double, paid boolean not null,
  ship_date date, created_at datetime(6) not null, updated_at datetime(6), note text, key (customer_id));
