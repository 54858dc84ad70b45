suites += {
  'physics': {
    'sources': files('fixture.c', 'test_bodies.c', 'test_properties.c'),
    'dependencies': [physics_dep, json_dep],
    'c_args': json_dep.found() ? '-DWITH_JSON' : [],
    'needs': {'Bullet and a C++ compiler': physics_dep.found()},
  },
}
if not json_dep.found()
  skipped += {'physics-json': 'jansson'}
endif
