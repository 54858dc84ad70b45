# tests/build/test_inspector.py builds the same suite with the newest ImGui.
suites += {
  'inspector': {
    'sources': files(
      'fixture.cpp',
      'screen.cpp',
      'test_fields.cpp',
      'test_outliner.cpp',
      'test_resources.cpp',
      'test_timeline.cpp',
    ),
    'generated': custom_target(input: 'keep.ecs', kwargs: mortise_schema),
    'dependencies': inspector_dep,
    'link_args': ['-Wl,--wrap=malloc', '-Wl,--wrap=realloc'],
    'needs': {'Dear ImGui': inspector_dep.found(), 'Linux': host_machine.system() == 'linux'},
  },
}
