suites += {
  'colony': {
    'sources': files('test_colony.c'),
    'dependencies': colony_dep,
    'needs': {'jansson': colony_dep.found()},
    'c_args': '-DEARLIER_SAVE="@0@"'.format(meson.current_source_dir() / 'earlier.sav'),
  },
  'colony-controls': {
    'sources': files('test_controls.c'),
    'dependencies': colony_window_dep,
    'needs': {'SDL, stb and jansson': colony_window_dep.found()},
    # SDL keeps some memory until exit.
    'env': {'SDL_VIDEODRIVER': 'dummy', 'SDL_RENDER_DRIVER': 'software', 'ASAN_OPTIONS': 'detect_leaks=0'},
  },
}
