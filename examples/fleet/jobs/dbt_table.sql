-- A dbt table model. For any format but Delta and Iceberg, dbt-spark drops the table and then creates it.
show table extended in analytics like '*';

drop table if exists analytics.customer_value;

/* {"app": "dbt", "profile_name": "shop", "target_name": "prod", "node_id": "model.shop.customer_value"} */
create table analytics.customer_value
using parquet
as
with orders as (select * from raw.orders)
select customer_id, count(*) as orders, sum(amount) as lifetime_value from orders group by customer_id;
