-- A dbt incremental model with the merge strategy, and a pre-hook that lets new columns in.
set spark.databricks.delta.schema.autoMerge.enabled = true;

/* {"app": "dbt", "profile_name": "shop", "target_name": "prod", "node_id": "model.shop.fct_orders"} */
create or replace temporary view fct_orders__dbt_tmp as
select order_id, country, amount from raw.orders where dt >= '${day}';

describe extended analytics.fct_orders;

/* {"app": "dbt", "profile_name": "shop", "target_name": "prod", "node_id": "model.shop.fct_orders"} */
merge into analytics.fct_orders as DBT_INTERNAL_DEST
using fct_orders__dbt_tmp as DBT_INTERNAL_SOURCE
on DBT_INTERNAL_SOURCE.order_id = DBT_INTERNAL_DEST.order_id
when matched then update set *
when not matched then insert *;
