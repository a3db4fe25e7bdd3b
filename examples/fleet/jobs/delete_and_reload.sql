-- Empties a Delta table and fills it again, in two commits.
DELETE FROM dw.open_orders;

INSERT INTO dw.open_orders SELECT order_id, customer_id, amount FROM raw.orders WHERE dt = '${day}';
