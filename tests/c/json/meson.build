# Linux systems often have no locale with a decimal comma, so there the build makes one.
comma_locale = 'de_DE.UTF-8'
built_locale = []
if host_machine.system() == 'linux'
  comma_locale = 'comma'
  built_locale = custom_target(
    input: 'comma_locale.py',
    output: comma_locale,
    command: [mortise_python, '@INPUT@', '@OUTPUT@'],
  )
endif

suites += {
  'json': {
    'sources': files(
      'fixture.c',
      'test_bases.c',
      'test_environment.c',
      'test_limits.c',
      'test_refusals.c',
      'test_scenes.c',
      'test_values.c',
    ),
    'generated': custom_target(input: 'level.ecs', kwargs: mortise_schema),
    'dependencies': json_dep,
    'needs': {'jansson': json_dep.found()},
    'c_args': '-DCOMMA_LOCALE="@0@"'.format(comma_locale),
    'link_depends': built_locale,
    'env': {'LOCPATH': meson.current_build_dir(), 'VERSION1_SCENE': meson.current_source_dir() / 'version1.json'},
  },
}
