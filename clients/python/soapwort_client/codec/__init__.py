"""Turn generated records into XML and back, following the annotations on their fields."""
