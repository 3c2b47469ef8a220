create table reviews (
  product varchar(24), number int, author varchar(60), stars smallint, title varchar(200), body text,
  primary key (product, number));
