CREATE TABLE orders (id int, customer int REFERENCES customers (id), state mood);
CREATE VIEW totals AS
    SELECT discount(id), 'not_called(1)' FROM orders JOIN shop.lines ON true; -- ignored(1)
CREATE TRIGGER touched BEFORE UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION touch();
