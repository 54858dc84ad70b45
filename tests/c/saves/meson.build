saves_sources = []
foreach name : ['format1', 'format1_live', 'before', 'after', 'editor', 'saving_editor']
  saves_sources += custom_target(input: name + '.ecs', kwargs: mortise_schema)
endforeach

suites += {
  'saves': {
    'sources': files(
      'fixture.c',
      'test_changes.c',
      'test_files.c',
      'test_format1.c',
      'test_hooks.c',
      'test_limits.c',
      'test_refusals.c',
      'test_round_trips.c',
      'test_sections.c',
      'test_transient.c',
    ),
    'generated': saves_sources,
    'dependencies': runtime_internals,
    'env': {'FORMAT1_SAVE': meson.current_source_dir() / 'format1.sav'},
  },
}
