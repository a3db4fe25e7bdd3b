INSERT OVERWRITE sales.totals
SELECT country, sum(amount) AS revenue FROM orders WHERE country IS NOT NULL GROUP BY country;
