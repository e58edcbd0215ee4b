"""Reading what people type, paste and save: the parts that the subjects' readers share."""
