"""The public calls, one module for each command. `wekagen` re-exports them."""
