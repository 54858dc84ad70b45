depot_sources = custom_target(input: 'depot.ecs', kwargs: mortise_schema)

wear_program = executable(
  'test-wear',
  depot_sources,
  'test_wear.c',
  test_main,
  c_args: '-DCASES=wear_tests',
  include_directories: include_directories('..'),
  link_with: support_lib,
  dependencies: test_deps,
)
test('wear', wear_program, timeout: 300)

# These are the names in glibc from 2.33 on. A linker wraps only the calls that it links itself.
wrapped = '''
  malloc calloc realloc free mmap64 munmap madvise mprotect
  stat64 lstat64 realpath open64 close fchmod fsync rename fdopen fileno
  pthread_create pthread_join pthread_mutex_init pthread_mutex_destroy pthread_cond_init pthread_cond_destroy
'''.split()
wrap_args = '-Wl,--wrap=' + ',--wrap='.join(wrapped)
glibc_minor = cc.get_define('__GLIBC_MINOR__', prefix: '#include <stdio.h>')
if runtime_is_shared or get_option('b_lto') or ('0' + glibc_minor).to_int() < 33 or not cc.has_link_argument('-Wl,--wrap=open64')
  message('Skipping the faults suite: it needs a static runtime, a recent glibc and --wrap')
  subdir_done()
endif

faults_program = executable(
  'test-faults',
  depot_sources,
  'fixture.c',
  'operations.c',
  'system.c',
  'test_outages.c',
  'test_remains.c',
  test_main,
  c_args: [
    '-DCASES=outage_tests,remains_tests',
    '-DSTRICT_COMMIT=@0@'.format(get_option('strict_commit').to_int()),
    jansson_dep.found() ? '-DWITH_JSON' : [],
  ],
  link_args: wrap_args,
  include_directories: include_directories('..'),
  link_with: support_lib,
  dependencies: [test_deps, jansson_dep.found() ? [mortise_json_dep, jansson_dep] : []],
)
test('faults', faults_program, timeout: 300, workdir: meson.current_build_dir())
