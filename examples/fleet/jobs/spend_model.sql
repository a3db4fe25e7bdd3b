-- Fits an MLlib pipeline, saves it under the day's date, and publishes its predictions.
CREATE TEMPORARY VIEW training AS
SELECT order_id, CAST(customer_id AS double) AS customer, CAST(amount AS double) AS label FROM raw.orders;

FIT training INTO scored SAVING ${lake}/models/spend/${day};

WRITE format=parquet mode=overwrite TO ${lake}/predictions/spend
SELECT order_id, prediction AS expected_spend FROM scored;
