family_sources = [
  files('workloads.c', 'arrays.c', 'mortise.c'),
  custom_target(input: 'hits.ecs', kwargs: mortise_schema),
]
