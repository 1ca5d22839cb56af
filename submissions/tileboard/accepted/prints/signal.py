raise SystemExit("notes on signals")
