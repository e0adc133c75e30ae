\set ON_ERROR_STOP on
CREATE EXTENSION IF NOT EXISTS "uuid-ossp";

CREATE TABLE "Orders" (
    "id" uuid DEFAULT gen_random_uuid() NOT NULL,
    "placed at" timestamp(3) with time zone,
    customer bigint NOT NULL
        REFERENCES customers (id) ON DELETE CASCADE,
    key character varying(20) COLLATE "C",
    during tstzrange,
    EXCLUDE USING gist (during WITH &&)
) PARTITION BY RANGE ("placed at");

CREATE TABLE orders_old PARTITION OF "Orders" DEFAULT;
CREATE DOMAIN public.year AS integer CHECK (VALUE > 1900);
CREATE INDEX CONCURRENTLY ON "Orders" (customer);
CREATE POLICY own_orders ON "Orders" USING (customer = current_customer());

DO $$ BEGIN
    CREATE TYPE status AS ENUM ('open', 'paid');
EXCEPTION
    WHEN duplicate_object THEN null;
END $$;

DO $$
BEGIN
    PERFORM 1;
END
$$;

CREATE PROCEDURE settle(
    INOUT paid numeric,
    VARIADIC ids uuid[]
)
LANGUAGE plpgsql
AS $$
BEGIN
    COMMIT;
END;
$$;

CREATE FUNCTION double(n int) RETURNS int
BEGIN ATOMIC
    SELECT CASE WHEN n > 0 THEN n * 2 END;
END;

COPY tags (id, label) FROM stdin;
1	it's (open
\.

CREATE MATERIALIZED VIEW totals AS
    SELECT DISTINCT ON (customer) customer FROM ONLY "Orders"
WITH NO DATA;

ALTER TABLE ONLY "Orders"
    ADD CONSTRAINT orders_key PRIMARY KEY (id);
ALTER TABLE "Orders" ADD COLUMN IF NOT EXISTS notes text[] COLLATE "C";
GRANT SELECT ON totals TO reader;

DO $$ BEGIN
    EXECUTE 'CREATE TABLE phantom (id int)';
END $$;
CREATE TABLE event (begin date, "*/*" text, fulltext tsvector) INHERITS (log);
CREATE INDEX ON event USING brin (begin) WITH (pages_per_range = 1);
CREATE POLICY "Users can view orders" ON "Orders" FOR SELECT USING (true);
CREATE PUBLICATION changes FOR TABLE event;
CREATE CONSTRAINT TRIGGER checked AFTER INSERT ON event DEFERRABLE
    FOR EACH ROW EXECUTE PROCEDURE verify();
CREATE TABLE paths (root text DEFAULT 'C:\', depth int) INHERITS (log);
CREATE OPERATOR CLASS mood_ops FOR TYPE mood USING hash AS OPERATOR 1 = , FUNCTION 1 hash(mood);
