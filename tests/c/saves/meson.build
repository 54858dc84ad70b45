saves_sources = []
foreach name : ['format1', 'format1_live', 'before', 'after', 'editor', 'saving_editor']
  saves_sources += custom_target(input: name + '.ecs', kwargs: mortise_schema)
endforeach
# The suite of scenes uses these too.
format2_sources = [custom_target(input: 'format2.ecs', kwargs: mortise_schema), files('format2_contents.c')]

suites += {
  'saves': {
    'sources': files(
      'fixture.c',
      'test_changes.c',
      'test_files.c',
      'test_format1.c',
      'test_format2.c',
      'test_hooks.c',
      'test_limits.c',
      'test_refusals.c',
      'test_round_trips.c',
      'test_sections.c',
      'test_transient.c',
    ),
    'generated': [saves_sources, format2_sources],
    'dependencies': runtime_internals,
    'env': {
      'FORMAT1_SAVE': meson.current_source_dir() / 'format1.sav',
      'FORMAT2_SAVE': meson.current_source_dir() / 'format2.sav',
    },
  },
}
