# Linux systems often have no locale with a decimal comma, or with a mark of two bytes, so there the build makes them.
comma_locale = 'de_DE.UTF-8'
wide_mark_locale = 'ps_AF.UTF-8'
built_locales = []
if host_machine.system() == 'linux'
  comma_locale = 'comma'
  wide_mark_locale = 'wide-mark'
  foreach name, mark : {comma_locale: '002C', wide_mark_locale: '066B'}
    built_locales += custom_target(
      input: 'make_locale.py',
      output: name,
      command: [mortise_python, '@INPUT@', '@OUTPUT@', mark],
    )
  endforeach
endif

json_schemas = {}
foreach name : ['camp', 'flat', 'level', 'town']
  json_schemas += {name: custom_target(input: name + '.ecs', kwargs: mortise_schema)}
endforeach

suites += {
  'json': {
    'sources': files(
      'camp_fixture.c',
      'fixture.c',
      'test_bases.c',
      'test_drops.c',
      'test_enums.c',
      'test_environment.c',
      'test_labels.c',
      'test_limits.c',
      'test_numbers.c',
      'test_refusals.c',
      'test_roots.c',
      'test_scenes.c',
      'test_values.c',
      'test_version2.c',
    ),
    'generated': [
      json_schemas['camp'],
      json_schemas['flat'],
      json_schemas['level'],
      json_schemas['town'],
      format2_sources,
    ],
    'dependencies': [json_dep, dependency('threads')],
    'needs': {'jansson': json_dep.found()},
    'c_args': ['-DCOMMA_LOCALE="@0@"'.format(comma_locale), '-DWIDE_MARK_LOCALE="@0@"'.format(wide_mark_locale)],
    'link_depends': built_locales,
    'env': {
      'LOCPATH': meson.current_build_dir(),
      'VERSION1_SCENE': meson.current_source_dir() / 'version1.json',
      'VERSION2_SCENE': meson.current_source_dir() / 'version2.json',
    },
  },
  'json-costs': {
    'sources': files('test_costs.c'),
    'generated': json_schemas['camp'],
    'dependencies': [json_dep, runtime_internals],
    'needs': {
      'jansson': json_dep.found(),
      'Linux': host_machine.system() == 'linux',
      'a static runtime without LTO': not runtime_is_shared and not get_option('b_lto'),
    },
    'link_args': '-Wl,--wrap=malloc,--wrap=calloc',
  },
}
