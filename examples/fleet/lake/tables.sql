-- The lake as it was before Invaract came.
CREATE DATABASE raw LOCATION '${lake}/raw';
CREATE DATABASE dw LOCATION '${lake}/dw';
CREATE DATABASE analytics LOCATION '${lake}/analytics';

CREATE TABLE raw.orders (order_id long, customer_id long, country string, amount decimal(10,2), dt string)
USING parquet PARTITIONED BY (dt);

CREATE TABLE dw.country_totals USING parquet AS SELECT 'DE' AS country, 1L AS orders, CAST(9.5 AS decimal(20,2)) AS revenue;

CREATE TABLE dw.daily_sales (orders long, customers long, dt string) USING parquet PARTITIONED BY (dt);
