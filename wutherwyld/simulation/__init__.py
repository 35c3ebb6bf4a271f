"""`simulate`: games are played (`running`), counted (`tally`), summed up (`summary`) and shown."""
