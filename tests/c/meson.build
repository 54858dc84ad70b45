# Each folder adds its suites to `suites`, by name. A suite is one program, and a dictionary of:
#   sources        its files. The tests in them register themselves: see support/runner.h
#   generated      the sources of any schemas of its own
#   dependencies   such as fixtures['packed'], schemas['depot'], json_dep or runtime_internals
#   needs          {what: whether it is present}. If something is absent, the suite is reported as skipped
#   c_args, link_args, link_depends, env, workdir    as Meson defines them
suites = {}
# What cannot run here, and what it lacks.
skipped = {}

json_dep = dependency('', required: false)
if jansson_dep.found()
  json_dep = declare_dependency(dependencies: [mortise_json_dep, jansson_dep])
endif
subdir('support')

foreach folder : [
  # These mirror runtime/.
  'handles',
  'strings',
  'store',
  'entity',
  'query',
  'world',
  'hook',
  'hierarchy',
  'maths',
  'transform',
  'tag',
  'list',
  'chain',
  'relation',
  'prefab',
  'event',
  'group',
  'index',
  'extras/fields',
  'extras/reflect',
  'extras/copy',
  'extras/sync',
  'extras/compact',
  'extras/threads',
  'saves',
  'extras/adopt',
  'json',
  'dynamic',
  # These cut across it.
  'cplusplus',
  'random_operations',
  'all_features',
  'fault_injection',
  'reload',
  # This drives inspector/ through ImGui.
  'inspector',
  # These test the parts of examples/ that need no window.
  'examples/colony',
  'examples/physics',
  'examples/rollback',
  'examples/scene',
  'examples/timeline',
]
  subdir(folder)
endforeach

foreach name, suite : suites
  absent = []
  foreach what, present : {'Check': check_dep.found()} + suite.get('needs', {})
    absent += present ? [] : what
  endforeach
  if absent.length() > 0
    skipped += {name: ', '.join(absent)}
    continue
  endif
  program = executable(
    'test-' + name,
    suite['sources'],
    suite.get('generated', []),
    c_args: suite.get('c_args', []),
    link_args: suite.get('link_args', []),
    link_depends: suite.get('link_depends', []),
    dependencies: [suite.get('dependencies', []), support_dep],
  )
  test(name, program, env: suite.get('env', {}), workdir: suite.get('workdir', meson.current_build_dir()), timeout: 300)
endforeach

# Meson takes the exit status 77 for a skip.
foreach name, absent : skipped
  test(name, mortise_python, args: ['-c', 'import sys; print(sys.argv[1]); sys.exit(77)', 'needs ' + absent])
endforeach
