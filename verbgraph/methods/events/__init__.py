"""Events, times and their order, after Marović, Šnajder and Glavaš (2012)."""
