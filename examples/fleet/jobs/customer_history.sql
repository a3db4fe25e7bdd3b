-- A slowly changing dimension of type 2: one MERGE closes each changed customer's row, and opens the next.
CREATE TEMPORARY VIEW changes AS
SELECT customer_id AS merge_key, customer_id, segment FROM raw.customers
UNION ALL
SELECT NULL, c.customer_id, c.segment
FROM raw.customers c JOIN dw.dim_customer d ON c.customer_id = d.customer_id
WHERE d.valid_to IS NULL AND c.segment <> d.segment;

MERGE INTO dw.dim_customer d USING changes s ON d.customer_id = s.merge_key AND d.valid_to IS NULL
WHEN MATCHED AND d.segment <> s.segment THEN UPDATE SET valid_to = '${day}'
WHEN NOT MATCHED THEN INSERT (customer_id, segment, valid_from) VALUES (s.customer_id, s.segment, '${day}');
