-- One day's files and customers arrive. Customer 1 moves to another segment each day.
WRITE format=json TO ${lake}/landing/orders/${day}
SELECT order_id, country, CAST(amount AS string) AS amount FROM raw.orders WHERE dt = '${day}';

INSERT OVERWRITE raw.customers SELECT id, IF(id = 1, 'tier ${day}', 'retail'), 'Bonn' FROM range(0, 3, 1, 1);
