"""Place/transition nets with weights and capacities: firing, exploring and their properties."""
