schemas = {
  'packed': files('schemas/packed.ecs'),
  'direct': files('schemas/direct.ecs'),
  'sample': files('schemas/sample.ecs'),
  'wide': custom_target(
    'wide-schema',
    input: 'schemas/wide.py',
    output: 'wide.ecs',
    command: [mortise_python, '@INPUT@', '@OUTPUT@'],
  ),
}
generated = {}
foreach name, schema : schemas
  generated += {name: custom_target(input: schema, kwargs: mortise_schema)}
endforeach

test_deps = [mortise_dep, check_dep]
support_lib = static_library('support', 'support.c', dependencies: test_deps)
# A suite compiles this with -DCASES=, and the functions that make its cases.
test_main = files('main.c')

both_layouts = files(
  'lab.c',
  'test_components.c',
  'test_entities.c',
  'test_hooks.c',
  'test_loops.c',
  'test_memory.c',
  'test_parallel.c',
  'test_queries.c',
  'test_reentry.c',
  'test_spans.c',
  'test_spawn.c',
  'test_ticks.c',
)
packed_only = files(
  'test_masks.c',
  'test_packs.c',
  'test_pools.c',
  'test_strings.c',
  'test_thread_pool.c',
  'test_world.c',
)
direct_cases = 'entity_tests,spawn_tests,component_tests,query_tests,loop_tests,span_tests,parallel_tests'
direct_cases += ',tick_tests,hook_tests,reentry_tests,memory_tests'
packed_cases = direct_cases + ',world_tests,pack_tests,pool_tests,string_tests,mask_tests,thread_pool_tests'
if add_languages('cpp', native: false, required: get_option('tests'))
  packed_only += files('test_cplusplus.cpp')
  packed_cases += ',cplusplus_tests'
endif
random_operations = files(
  'random/driver.c',
  'random/hooks.c',
  'random/loops.c',
  'random/model.c',
  'random/operations.c',
  'random/types.c',
)

suites = {
  'packed': {'sources': [both_layouts, packed_only, generated['packed'], generated['wide']], 'cases': packed_cases},
  'direct': {'sources': [both_layouts, generated['direct']], 'cases': direct_cases, 'args': ['-DDIRECT_LAYOUT']},
  'random': {'sources': [random_operations, generated['sample']], 'cases': 'operation_tests'},
}
foreach name, suite : suites
  program = executable(
    'test-' + name,
    suite['sources'],
    test_main,
    c_args: ['-DCASES=' + suite['cases'], suite.get('args', [])],
    link_with: support_lib,
    dependencies: test_deps,
  )
  test(name, program, timeout: 300)
endforeach
subdir('trees')
subdir('transforms')
subdir('values')
subdir('saves')
subdir('json')
subdir('faults')
subdir('physics')
subdir('timeline')
subdir('rollback')
subdir('scene')
