-- What the jobs that dev/rollout leaves out need as well.
CREATE TABLE raw.customers (customer_id long, segment string, city string) USING parquet;
CREATE TABLE raw.customers_sample USING parquet AS SELECT 1L AS customer_id, 'retail' AS segment, 'Bonn' AS city;
CREATE TABLE raw.orders_sample USING parquet
AS SELECT 1L AS order_id, 1L AS customer_id, 'DE' AS country, CAST(9.5 AS decimal(10,2)) AS amount, '2026-03-09' AS dt;

CREATE TABLE dw.bronze_orders (order_id long, country string, amount string, dt string) USING delta;
CREATE TABLE dw.silver_orders (order_id long, country string, amount decimal(10,2), dt string) USING delta PARTITIONED BY (dt);
CREATE TABLE dw.dim_customer USING delta
AS SELECT 1L AS customer_id, 'new' AS segment, '2026-01-01' AS valid_from, CAST(NULL AS string) AS valid_to;
CREATE TABLE dw.open_orders USING delta AS SELECT order_id, customer_id, amount FROM raw.orders_sample;
CREATE TABLE analytics.fct_orders USING delta AS SELECT order_id, country, amount FROM raw.orders_sample;

CREATE TABLE dw.payments (order_id long, amount decimal(10,2), dt string) USING parquet;
CREATE TABLE dw.job_audit (job string, dt string, row_count long) USING parquet;
