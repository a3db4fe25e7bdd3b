-- Builds the totals beside the live table, and swaps them in.
DROP TABLE IF EXISTS dw.country_totals_new;

CREATE TABLE dw.country_totals_new USING parquet
AS SELECT country, count(*) AS orders, sum(amount) AS revenue FROM raw.orders GROUP BY country;

ALTER TABLE dw.country_totals RENAME TO dw.country_totals_old;
ALTER TABLE dw.country_totals_new RENAME TO dw.country_totals;
DROP TABLE dw.country_totals_old;
