"""`audit draft`: `results` indexes the folder, `linking` ties numbers to it, and `writing` makes claims."""
