CREATE SCHEMA shop;

-- Those who buy.
CREATE TABLE IF NOT EXISTS shop.customers (
    id bigint PRIMARY KEY,
    name text NOT NULL, -- as given
    total numeric(10, 2)
        DEFAULT 0,
    CONSTRAINT named UNIQUE (name)
);
create table tags (id int, label text);

CREATE UNIQUE INDEX customers_name ON shop.customers (name);
CREATE SEQUENCE order_numbers START WITH 1;
CREATE TYPE mood AS ENUM ('glad', 'sad');
CREATE TYPE pair AS (low int, high int);

CREATE VIEW big AS
SELECT id,
name
FROM shop.customers;

CREATE OR REPLACE FUNCTION shop.touch(id int, at date) RETURNS trigger AS $body$
BEGIN
CREATE TABLE phantom (id int);
RETURN $$it's$$;
END;
$body$;

CREATE TRIGGER touched BEFORE UPDATE ON shop.customers
    FOR EACH ROW EXECUTE FUNCTION shop.touch();

ALTER TABLE tags
    ADD COLUMN colour text,
    ADD COLUMN weight int;
ALTER TABLE tags OWNER TO admin;
INSERT INTO tags VALUES (1, 'CREATE TABLE phantom (id int);');
DROP TABLE old;
