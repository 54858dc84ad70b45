support_settings = {'dependencies': [mortise_dep, check_dep], 'build_by_default': false}
support_dep = declare_dependency(
  link_with: static_library('support', 'runner.c', 'support.c', kwargs: support_settings),
  include_directories: '.',
  dependencies: [mortise_dep, check_dep],
)

schemas = {}
subdir('schemas')

fixtures = {}
foreach name, fixture : {
  'packed': {'source': 'core_fixture.c', 'schema': 'packed', 'c_args': []},
  'direct': {'source': 'core_fixture.c', 'schema': 'direct', 'c_args': ['-DDIRECT_LAYOUT']},
  'mixed': {'source': 'mixed_fixture.c', 'schema': 'mixed', 'c_args': []},
  'transform': {'source': 'transform_fixture.c', 'schema': 'stage', 'c_args': runtime_args},
}
  uses = declare_dependency(compile_args: fixture['c_args'], dependencies: [schemas[fixture['schema']], support_dep])
  lib = static_library(name + '-fixture', fixture['source'], dependencies: uses, build_by_default: false)
  # Whole, because the generated code may call back into it.
  fixtures += {name: declare_dependency(link_whole: lib, dependencies: uses)}
endforeach
