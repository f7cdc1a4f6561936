"""What every hot loop shares: the compiler, the cell layout, random numbers and the event log."""
