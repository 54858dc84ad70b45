family_sources = files('workloads.c', 'arrays.c', 'mortise.c')
family_deps += timeline_dep
