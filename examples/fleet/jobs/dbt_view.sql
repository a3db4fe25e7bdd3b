-- A dbt view model.
show databases;

/* {"app": "dbt", "profile_name": "shop", "target_name": "prod", "node_id": "model.shop.stg_orders"} */
create or replace view analytics.stg_orders
as
select order_id, lower(country) as country_code, amount, cast(dt as date) as ordered_on from raw.orders;
