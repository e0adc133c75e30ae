/* CREATE TABLE phantom (id int); */
create table shop.orders
(
id int,
fulltext tsvector, "*/*" text,
primary key (id)
);

CREATE VIEW totals AS
SELECT id,
name
FROM orders;

CREATE FUNCTION touch() RETURNS trigger AS $$
BEGIN
END;
$$ LANGUAGE plpgsql;

ALTER TABLE orders ADD COLUMN total numeric(10, 2), ADD weight int, ADD KEY by_total (total);
