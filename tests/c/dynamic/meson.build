# Only this library is compiled with the schemas. The tests get its worlds as MrtWorld, and see no generated header.
dynamic_worlds = static_library(
  'dynamic-worlds',
  'worlds.c',
  custom_target(input: 'realm.ecs', kwargs: mortise_schema),
  custom_target(input: 'shop.ecs', kwargs: mortise_schema),
  dependencies: mortise_dep,
  build_by_default: false,
)

suites += {
  'dynamic': {
    'sources': files(
      'fixture.c',
      'test_descriptions.c',
      'test_features.c',
      'test_queries.c',
      'test_refusals.c',
      'test_text.c',
      'test_worlds.c',
    ),
    'dependencies': [declare_dependency(link_with: dynamic_worlds), json_dep],
    'c_args': ['-DCOMMA_LOCALE="@0@"'.format(comma_locale), json_dep.found() ? '-DWITH_JSON' : []],
    'link_depends': built_locales,
    'env': {'LOCPATH': meson.current_build_dir() / '..' / 'json'},
  },
}
