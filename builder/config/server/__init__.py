"""What `battleline serve` runs: uvicorn, set up so that no client can hold a request thread."""
