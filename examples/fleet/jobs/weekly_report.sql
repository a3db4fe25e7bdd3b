-- Writes each day's figures, and on Sundays the week's.
WRITE format=parquet mode=overwrite TO ${lake}/reports/daily/dt=${day}
SELECT country, sum(amount) AS revenue FROM raw.orders WHERE dt = '${day}' GROUP BY country;

FOR EACH sunday IN SELECT '${day}' WHERE dayofweek('${day}') = 1 DO
WRITE format=parquet mode=overwrite TO ${lake}/reports/week_ending_${sunday}
SELECT country, sum(revenue) AS week_revenue FROM parquet.`${lake}/reports/daily` WHERE dt > date_sub('${sunday}', 7) GROUP BY country;
