"""What is legal. Knows nothing of users or HTTP."""
