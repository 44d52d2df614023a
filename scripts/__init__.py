"""The steps of the workflows in project.yml, and the benchmarks."""
