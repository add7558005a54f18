timezone: Europe/Moscow
