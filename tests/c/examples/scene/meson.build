suites += {
  'scene': {
    'sources': files('test_managers.c'),
    'dependencies': engine_dep,
    'needs': {'cglm, Assimp, stb and jansson': engine_dep.found()},
    'workdir': meson.current_source_dir(),
  },
}
