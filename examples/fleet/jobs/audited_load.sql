-- Appends the day's payments, and then one row to the audit table that all jobs share.
INSERT INTO dw.payments SELECT order_id, amount, dt FROM raw.orders WHERE dt = '${day}';

FOR EACH loaded IN SELECT count(*) FROM dw.payments WHERE dt = '${day}' DO
INSERT INTO dw.job_audit (job, dt, row_count) VALUES ('audited_load', '${day}', ${loaded}L);
