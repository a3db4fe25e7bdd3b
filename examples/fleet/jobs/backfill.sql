-- Computes the last two days again, one at a time, because orders come late.
FOR EACH d IN SELECT DISTINCT dt FROM raw.orders WHERE dt >= date_sub('${day}', 1) ORDER BY dt DO
INSERT OVERWRITE TABLE dw.daily_sales PARTITION (dt = '${d}')
SELECT count(*) AS orders, count(DISTINCT customer_id) AS customers FROM raw.orders WHERE dt = '${d}';
