-- Bronze to gold on Delta: append the day's files, reload the day in silver, and rebuild gold.
INSERT INTO dw.bronze_orders
SELECT order_id, country, amount, '${day}' AS dt FROM json.`${lake}/landing/orders/${day}`;

INSERT INTO dw.silver_orders REPLACE WHERE dt = '${day}'
SELECT DISTINCT order_id, country, CAST(amount AS decimal(10,2)) AS amount, dt FROM dw.bronze_orders WHERE dt = '${day}';

CREATE OR REPLACE TABLE dw.gold_revenue USING delta
AS SELECT dt, country, sum(amount) AS revenue FROM dw.silver_orders GROUP BY dt, country;
