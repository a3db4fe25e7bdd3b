-- One day's orders arrive.
INSERT INTO raw.orders PARTITION (dt = '${day}')
SELECT day(DATE '${day}') * 100 + id, id % 3, IF(id % 2 = 0, 'DE', 'FR'), 10 + id * day(DATE '${day}') FROM range(0, 4, 1, 1);
