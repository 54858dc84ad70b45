# The schemas that several suites share. Each is generated and compiled once.
foreach name : ['packed', 'direct', 'mixed', 'stage', 'depot']
  sources = custom_target(input: name + '.ecs', kwargs: mortise_schema)
  lib = static_library(name, sources, c_args: name == 'stage' ? runtime_args : [], kwargs: support_settings)
  schemas += {name: declare_dependency(sources: sources[0], link_with: lib)}
endforeach
