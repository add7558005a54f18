# Set these variables, or write your own values here. Keep passwords in the environment.
connections:
  # Such as jdbc:postgresql://localhost:5432/shop
  shop: { url: "${SHOP_URL}", user: "${SHOP_USER}", password: "${SHOP_PASSWORD}" }
  # Such as jdbc:clickhouse://localhost:8123/default
  mart: { url: "${MART_URL}", user: "${MART_USER}", password: "${MART_PASSWORD}" }
