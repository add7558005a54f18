timezone: Europe/Berlin
vars:
  min_amount: 20
