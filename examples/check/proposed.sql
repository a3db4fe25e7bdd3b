CREATE TEMPORARY VIEW paid AS SELECT * FROM orders WHERE amount > 0;

INSERT OVERWRITE sales.totals
SELECT country, sum(amount) AS revenue FROM paid GROUP BY country;
